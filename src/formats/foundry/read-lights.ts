import type { z } from 'zod';
import type { Point } from '../../scene/index.ts';
import { clippedName, type Doubt, type MapBuilder } from '../importing/builder.ts';
import { type Canvas, tidy } from './canvas.ts';
import { QUARTER_TURN, withinTurn } from './codes.ts';
import type { FoundryGlow, FoundryScene, lightSchema } from './schema.ts';

const ASLEEP: Doubt = [
  'light{s} {is|are} out, as {it works|they work} only at another level of darkness.',
  'Light them',
];
const DARKNESS: Doubt = [
  'darkness source{s} became magical darkness, which also puts out any light that stands in it.',
  'Leave the darkness out',
];
const DARKNESS_OFF: Doubt = ['darkness source{s} that {is|are} switched off {was|were} left out.', 'Switch them on'];

export const darknessOf = (file: FoundryScene): number => file.environment?.darknessLevel ?? file.darkness ?? 0;

export const worksAt = (darkness: number, range: FoundryGlow['darkness']): boolean =>
  darkness >= (range?.min ?? 0) && darkness <= (range?.max ?? 1);

/** What the readers of one scene's lights and tokens share. */
export interface Stage {
  readonly map: MapBuilder;
  readonly canvas: Canvas;
  readonly darkness: number;
}

/** A light of the scene's or of a token's. */
export interface Emitter {
  readonly glow: FoundryGlow;
  readonly at: Point;
  readonly carriedBy?: string;
  readonly name?: string | null;
  readonly rotation?: number | null;
  readonly hidden?: boolean | null;
  readonly throughWalls?: boolean;
}

function colorOf({ color }: FoundryGlow): string | undefined {
  const hex = typeof color === 'number' ? `#${color.toString(16).padStart(6, '0')}` : (color ?? '');
  return /^#[\da-f]{6}$/i.test(hex) ? hex : undefined;
}

export function addEmitter({ map, canvas, darkness }: Stage, emitter: Emitter, place: string): void {
  const { glow, at, carriedBy, hidden } = emitter;
  const radii = [glow.bright ?? 0, glow.dim ?? 0];
  const [bright, outer] = radii.map((radius) => canvas.feet(Math.abs(radius)));
  const reach = Math.max(bright, outer);
  const angle = glow.angle && glow.angle < 360 ? glow.angle : undefined;
  const works = worksAt(darkness, glow.darkness);
  const name = clippedName(emitter.name);

  if (reach > 0 && (glow.negative || (glow.luminosity ?? 0) < 0 || Math.min(...radii) < 0)) {
    const zone = map.add('zones', { name, kind: 'darkness', circle: { at, radius: reach } }, place);
    if (hidden || !works) {
      map.scene.zones.pop();
      map.countGuess(DARKNESS_OFF, { type: 'add', part: 'zones', item: zone });
      return;
    }
    map.countGuess(DARKNESS, { type: 'remove', id: zone.id });
    if (angle) map.notes.count('cone{s} of darkness became {a whole circle|whole circles}.');
    return;
  }

  const light = map.addLight(
    {
      name,
      ...(carriedBy ? { carriedBy } : { at }),
      lit: hidden || !works ? false : undefined,
      cone: angle ? { direction: withinTurn((emitter.rotation ?? 0) + QUARTER_TURN), angle } : undefined,
      bright,
      dim: tidy(reach - bright),
      throughWalls: emitter.throughWalls || undefined,
      color: colorOf(glow),
    },
    place,
  );
  if (hidden) map.notes.count('hidden light{s} came in unlit.');
  else if (!works) map.guessAbout(ASLEEP, light, { lit: null });
}

export function addLight(stage: Stage, light: z.output<typeof lightSchema>, place: string): void {
  const flat = { ...light, color: light.tintColor, darkness: light.darkness ?? { min: light.darknessThreshold } };
  // Until version 9, the type "u" for universal let a light through walls.
  const throughWalls = light.walls === false || light.t === 'u';
  const at = stage.canvas.cell(light.x, light.y);
  addEmitter(stage, { ...light, glow: light.config ?? flat, at, throughWalls }, place);
}
