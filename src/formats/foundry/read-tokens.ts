import { blockerOf, distance, type Obstacles, roundPoint, samePoint } from '../../geometry/index.ts';
import { type Creature, LIMITS, middleOf, type Point, type Size, spaceOf } from '../../scene/index.ts';
import { fileNameOf } from '../bytes.ts';
import { clippedName, type Doubt } from '../importing/builder.ts';
import type { FoundryCanvas } from './canvas.ts';
import type { FoundryEmitter, SceneContext } from './read-lights.ts';
import { DETECTION_MODES, type FoundryActor, type FoundryToken } from './schema.ts';

const ALOFT: Doubt = [
  'token{s} above the floor {was|were} taken to be flying, out of the reach of tremorsense.',
  'Put them on the ground',
];

const SUNKEN: Doubt = [
  'token{s}@ under the floor, at an elevation below it, came in hidden from the players.',
  'Show them on this floor',
];

/** By the cells along a side, less one. */
const SIZES_BY_CELLS: readonly Size[] = ['medium', 'large', 'huge', 'gargantuan'];

/** Foundry and its game systems each have their own word for a status. */
const CONDITIONS: readonly [RegExp, string][] = [
  [/^(blind|blinded|blindness)$/, 'blinded'],
  [/^(invisible|invisibility)$/, 'invisible'],
  [/^ethereal$/, 'ethereal'],
  [/^transformed$/, 'transformed'],
];
const FLYING = /^(fly|flying|hover|hovering|wing)$/;
const UNSEEN = /^(burrow|burrowing|hiding|undetected|unnoticed)$/;

const sizeOf = (cells: number): Size => (cells <= 0.5 ? 'tiny' : SIZES_BY_CELLS[Math.min(Math.round(cells), 4) - 1]);

function sensesOf({ map: { notes }, canvas }: SceneContext, token: FoundryToken): Creature['senses'] {
  // Null is a range without end.
  const feet = (range: number | null | undefined): number =>
    range === null ? 2 * LIMITS.side * canvas.feetPerCell : canvas.feet(range ?? 0);
  const { sight, name } = token;
  const ranges = new Map<string, number>();
  if (sight?.enabled) ranges.set('darkvision', feet(sight.range));
  else if (token.vision) ranges.set('darkvision', feet(Math.max(token.brightSight ?? 0, token.dimSight ?? 0)));
  for (const [key, { id, enabled, range }] of Object.entries(token.detectionModes ?? {})) {
    const mode = id ?? key;
    const sense = DETECTION_MODES.get(mode);
    if (sense) ranges.set(sense, enabled === false ? 0 : feet(range));
    else if (mode !== 'lightPerception') {
      if (enabled === false) continue;
      notes.countNamed(
        'token sense{s}@ {has|have} no match here, so what only {it finds|they find} will go unnoticed.',
        mode,
      );
    } else if (enabled === false || typeof range === 'number') {
      notes.countNamed('token{s}@ saw lit places only so far, and will see them at any distance.', name);
    }
  }
  if (sight?.enabled && !/^(basic|darkvision|monochromatic|blindness)$/.test(sight.visionMode || 'basic')) {
    notes.countNamed('vision mode{s}@ became plain sight, with darkvision as far as its range.', sight.visionMode);
  }
  if ((sight?.angle || token.sightAngle || 360) < 360) {
    notes.count('token{s} with a narrow field of view now {sees|see} all round.');
  }
  const senses = [...ranges].filter(([, range]) => range > 0);
  return senses.length > 0 ? Object.fromEntries(senses) : undefined;
}

function statusesOfActor(actor: FoundryActor | null | undefined): (string | null | undefined)[] {
  const effects = actor?.effects?.filter(({ disabled }) => !disabled) ?? [];
  const conditions = actor?.items?.filter(({ type }) => type === 'condition') ?? [];
  return [
    ...effects.flatMap(({ statuses, flags }) => [...(statuses ?? []), flags?.core?.statusId]),
    ...conditions.map(({ system, name }) => system?.slug ?? name),
  ];
}

function statusesOf(token: FoundryToken, actor: FoundryActor | undefined): string[] {
  const own = token.actorLink ? [] : [token.delta, token.actorData];
  const icons = [...(token.effects ?? []), token.overlayEffect ?? ''].map((path) => fileNameOf(path).split('.')[0]);
  const modes = [token.movementAction, token.sight?.enabled ? token.sight.visionMode : null];
  return [...[actor, ...own].flatMap(statusesOfActor), ...icons, ...modes].map((status) => status?.toLowerCase() ?? '');
}

const isSunken = ({ floor }: SceneContext, { elevation }: FoundryToken): boolean => (elevation ?? floor) < floor;

function addCreature(
  stage: SceneContext,
  token: FoundryToken,
  actor: FoundryActor | undefined,
  space: Pick<Creature, 'cell' | 'size'>,
  place: string,
): Creature {
  const { map } = stage;
  const statuses = statusesOf(token, actor);
  const has = (status: RegExp): boolean => statuses.some((word) => status.test(word));
  const conditions = CONDITIONS.flatMap(([status, condition]) => (has(status) ? [condition] : []));
  const isAloft = (token.elevation ?? stage.floor) > stage.floor;
  const isUnseen = has(UNSEEN) || token.alpha === 0;
  const name = clippedName(token.name);
  const creature = map.add(
    'creatures',
    {
      name,
      ...space,
      senses: sensesOf(stage, token),
      conditions: conditions.length > 0 ? conditions : undefined,
      touching: has(FLYING) || isAloft ? 'air' : has(/^swim$/) ? 'water' : undefined,
      hidden: token.hidden || isUnseen || isSunken(stage, token) || undefined,
    },
    place,
  );
  if (isAloft && !has(FLYING)) map.guessAbout(ALOFT, creature, { touching: null });
  if (isSunken(stage, token)) {
    map.notes.countNamed(SUNKEN[0], name);
    if (!token.hidden && !isUnseen) map.offer(SUNKEN, [{ type: 'update', id: creature.id, set: { hidden: null } }]);
  } else if (isUnseen && !token.hidden) {
    map.notes.countNamed('burrowing, hiding or transparent token{s}@ came in hidden from the players.', name);
  }
  if (token.actorLink && !actor) {
    map.notes.countNamed(
      'token{s}@ {keeps its|keep their} conditions outside this file, and will be seen even if invisible.',
      name,
    );
  }
  return creature;
}

export function middleOfToken(canvas: FoundryCanvas, { x, y, width, height }: FoundryToken): Point {
  const [left, top] = canvas.cell(x, y);
  return [left + (width ?? 1) / 2, top + (height ?? 1) / 2];
}

const NEARBY = [0, -1, 1].flatMap((dy) => [0, -1, 1].map((dx): Point => [dx, dy]));
const KEPT_APART = ['light', 'sight', 'movement'] as const;

/** Of some cells, the nearest to which a token can be moved without passing through a wall. */
function cellOnItsSide(obstacles: Obstacles, middle: Point, size: Size, cells: readonly Point[]): Point | undefined {
  const start = roundPoint(middle);
  return cells
    .map((cell) => ({ cell, end: middleOf({ cell, size }) }))
    .sort((a, b) => distance(middle, a.end) - distance(middle, b.end))
    .find(
      ({ end }) => samePoint(start, end) || !KEPT_APART.some((channel) => blockerOf(obstacles, start, end, channel)),
    )?.cell;
}

/** Gives the light or darkness that it sheds. `actor` is its own, if the file holds that. */
export function addToken(
  stage: SceneContext,
  obstacles: Obstacles,
  token: FoundryToken,
  actor: FoundryActor | undefined,
  place: string,
): FoundryEmitter[] {
  const { map, canvas } = stage;
  const { grid } = map.scene.settings;
  const [width, height] = [token.width ?? 1, token.height ?? 1];
  const middle = middleOfToken(canvas, token);
  const size = sizeOf(Math.max(width, height));
  const side = spaceOf({ cell: [0, 0], size }).maxX;
  const nearest: Point = [Math.round(middle[0] - side / 2) + 0, Math.round(middle[1] - side / 2) + 0];
  const fits = ([x, y]: Point): boolean => Math.min(x, y) >= 0 && x + side <= grid.width && y + side <= grid.height;

  let carrier: Creature | undefined;
  if (fits(nearest)) {
    const cells = NEARBY.map(([dx, dy]): Point => [nearest[0] + dx, nearest[1] + dy]).filter(fits);
    const cell = cellOnItsSide(obstacles, middle, size, cells);
    carrier = addCreature(stage, token, actor, { cell: cell ?? nearest, size }, place);
    if (!cell) {
      map.notes.countNamed(
        'token{s}@ had no cell on {its|their} side of a wall, and will stand beyond it.',
        token.name,
      );
    } else if (!samePoint(cell, canvas.cell(token.x, token.y))) {
      map.notes.count('token{s} between cells {was|were} moved onto the grid.');
    }
    if (Math.ceil(width) !== side || Math.ceil(height) !== side) {
      map.notes.countNamed('token{s}@ will fill a square of the nearest size, of at most 4 cells a side.', token.name);
    }
  } else map.notes.count('token{s} outside the map {was|were} left out.');

  const flat = { bright: token.brightLight, dim: token.dimLight, angle: token.lightAngle, color: token.lightColor };
  const glow = token.light ?? flat;
  if (!glow.bright && !glow.dim) return [];
  map.notes.count('light{s} came from {a token|tokens}.');
  const edge = (Math.max(width, height) / 2) * canvas.feetPerCell;
  const { rotation, hidden } = token;
  return [
    {
      place,
      glow,
      at: middle,
      edge,
      carrier,
      rotation,
      hidden,
      height: isSunken(stage, token) ? 'elsewhere' : undefined,
    },
  ];
}
