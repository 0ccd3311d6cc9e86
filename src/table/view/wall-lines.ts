import { pointAlong } from '../../geometry/index.ts';
import { type Guise, type Point, STEPS_PER_CELL } from '../../scene/index.ts';
import { type SeenWall, wallInGuise } from '../player-view.ts';
import { compareWalls, distinct } from './order.ts';
import { HAIR, type Piece, pieceWithout, settled } from './segments.ts';

/** A stretch of a line, by x, or by y if the line is steep. */
interface Stretch {
  readonly guise: Guise;
  readonly start: number;
  end: number;
}

interface WallLine {
  readonly pointAt: (along: number) => Point;
  readonly stretches: Stretch[];
}

const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

/** Gathers pieces of walls by the line that they lie on, and joins them, so that nothing shows how they were drawn. */
export class WallLines {
  readonly #lines = new Map<string, WallLine>();

  /** `from` and `to` are whole steps, as in a scene. */
  add(from: Point, to: Point, pieces: readonly Piece[], guise: Guise): void {
    if (pieces.length === 0) return;
    const main = Math.abs(to[0] - from[0]) >= Math.abs(to[1] - from[1]) ? 0 : 1;
    const other = 1 - main;
    const [fullRun, fullRise] = [main, other].map((axis) => (to[axis] - from[axis]) * STEPS_PER_CELL);
    const unit = gcd(fullRun, fullRise) * Math.sign(fullRun);
    const [run, rise] = [fullRun / unit, fullRise / unit];
    const offset = run * from[other] - rise * from[main];
    const key = `${main} ${run} ${rise} ${offset}`;
    const line = this.#lines.get(key) ?? {
      pointAt: (along): Point => {
        const [first, second] = [settled(along), settled((offset + rise * along) / run)];
        return main === 0 ? [first, second] : [second, first];
      },
      stretches: [],
    };
    this.#lines.set(key, line);
    for (const piece of pieces) {
      const [a, b] = piece.map((share) => pointAlong(from, to, share)[main]);
      line.stretches.push({ guise, start: Math.min(a, b), end: Math.max(a, b) });
    }
  }

  walls(): SeenWall[] {
    const walls: SeenWall[] = [];
    for (const { pointAt, stretches } of this.#lines.values()) {
      const whole = joined(stretches);
      // What a shut door or a curtain hangs on cannot be seen.
      const screens = whole
        .filter(({ guise }) => guise === 'curtain' || guise === 'door' || guise === 'passable-door')
        .map(({ start, end }): Piece => [start, end]);
      for (const stretch of whole) {
        for (const [start, end] of pieceWithout(
          [stretch.start, stretch.end],
          stretch.guise === 'wall' ? screens : [],
        )) {
          const [from, to] = [pointAt(start), pointAt(end)];
          if (from[0] !== to[0] || from[1] !== to[1]) walls.push(wallInGuise({ from, to }, stretch.guise));
        }
      }
    }
    return distinct(walls, compareWalls);
  }
}

/** In order of their starts. */
function joined(stretches: readonly Stretch[]): Stretch[] {
  const whole: Stretch[] = [];
  const latest = new Map<Guise, Stretch>();
  for (const stretch of stretches.toSorted((a, b) => a.start - b.start)) {
    const { guise } = stretch;
    const last = latest.get(guise);
    if (last && stretch.start - last.end < 100 * HAIR) last.end = Math.max(last.end, stretch.end);
    else {
      const copy = { ...stretch };
      latest.set(guise, copy);
      whole.push(copy);
    }
  }
  return whole;
}
