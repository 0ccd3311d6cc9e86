import { type Creature, LIMITS, type Point, type RangedSense, type Size, spaceOf } from '../../scene/index.ts';
import { clippedName } from '../importing/builder.ts';
import { DETECTION_MODES } from './codes.ts';
import { addEmitter, type Stage } from './read-lights.ts';
import type { FoundryToken } from './schema.ts';

/** By the cells along a side, less one. */
const SIZES_BY_CELLS: readonly Size[] = ['medium', 'large', 'huge', 'gargantuan'];

const sizeOf = (cells: number): Size => (cells <= 0.5 ? 'tiny' : SIZES_BY_CELLS[Math.min(Math.round(cells), 4) - 1]);

function sensesOf({ map, canvas }: Stage, token: FoundryToken): Creature['senses'] {
  // Null is a range without end.
  const feet = (range: number | null | undefined): number =>
    range === null ? 2 * LIMITS.side * canvas.feetPerCell : canvas.feet(range ?? 0);
  const ranges = new Map<RangedSense, number>();
  if (token.sight?.enabled) ranges.set('darkvision', feet(token.sight.range));
  else if (token.vision) ranges.set('darkvision', feet(Math.max(token.brightSight ?? 0, token.dimSight ?? 0)));
  for (const [key, { id, enabled, range }] of Object.entries(token.detectionModes ?? {})) {
    const mode = id ?? key;
    const sense = DETECTION_MODES.get(mode);
    if (sense) ranges.set(sense, enabled === false ? 0 : feet(range));
    else if (enabled !== false && mode !== 'lightPerception') {
      map.notes.count('token sense{s} that Torchlit does not have {was|were} left out.');
    }
  }
  if ((token.sight?.angle || token.sightAngle || 360) < 360) {
    map.notes.count('token{s} with a narrow field of view now {sees|see} all round.');
  }
  const senses = [...ranges].filter(([, range]) => range > 0);
  return senses.length > 0 ? Object.fromEntries(senses) : undefined;
}

export function addToken(stage: Stage, token: FoundryToken, place: string): void {
  const { map, canvas } = stage;
  const { grid } = map.scene.settings;
  const [width, height] = [token.width ?? 1, token.height ?? 1];
  const [left, top] = canvas.cell(token.x, token.y);
  const middle: Point = [left + width / 2, top + height / 2];
  const size = sizeOf(Math.max(width, height));
  const side = spaceOf({ cell: [0, 0], size }).maxX;
  const cell: Point = [Math.round(middle[0] - side / 2) + 0, Math.round(middle[1] - side / 2) + 0];

  let carriedBy: string | undefined;
  if (Math.min(...cell) >= 0 && cell[0] + side <= grid.width && cell[1] + side <= grid.height) {
    const [name, senses] = [clippedName(token.name), sensesOf(stage, token)];
    carriedBy = map.add('creatures', { name, cell, size, senses, hidden: token.hidden || undefined }, place).id;
    if (cell[0] !== left || cell[1] !== top) map.notes.count('token{s} between cells {was|were} moved onto the grid.');
  } else map.notes.count('token{s} outside the map {was|were} left out.');

  const flat = { bright: token.brightLight, dim: token.dimLight, angle: token.lightAngle, color: token.lightColor };
  const glow = token.light ?? flat;
  if (!glow.bright && !glow.dim) return;
  map.notes.count('light{s} came from {a token|tokens}.');
  addEmitter(stage, { glow, at: middle, carriedBy, rotation: token.rotation, hidden: token.hidden }, place);
}
