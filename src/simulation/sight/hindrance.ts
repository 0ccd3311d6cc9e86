import { boxOfWall, intersection, isWithin } from '../../geometry/index.ts';
import { type Box, DEFAULT_DENSITY, type Density, type Point, type Wall, type Zone } from '../../scene/index.ts';
import type { World } from '../world.ts';
import { partsWhere } from '../zones/footprint.ts';
import { hasDarkness } from '../zones/magic.ts';

/** Something that may worsen a line of sight without being a wall that stops it. */
export type Hindrance =
  | { readonly kind: 'fog' | 'veil'; readonly box: Box; readonly zone: Zone; readonly parts: readonly Box[] }
  | { readonly kind: 'cover'; readonly box: Box; readonly wall: Wall };

/** A line's length in fog is a sum of rounded shares, and one that just equals the rating must pass. */
const FOG_SLACK = 1e-9;

/** Fog, opaque darkness and low walls in a box. Darkness counts only where `light` shows that nothing has beaten it. */
export function hindrancesIn(world: World, light: Uint8Array, box: Box): Hindrance[] {
  const { zones, rules, obstacles, width } = world;
  const isDark = (x: number, y: number): boolean =>
    hasDarkness(zones.magic?.[y * width + x] ?? 0) && light[y * width + x] === rules.light.worst;
  const found: Hindrance[] = [];
  for (const footprint of zones.within(box)) {
    const { zone } = footprint;
    if (zone.kind === 'fog') found.push({ kind: 'fog', ...footprint });
    if (zone.kind !== 'darkness' || !(zone.opaque ?? rules.opaqueDarkness)) continue;
    const parts = footprint.parts.flatMap((part) => partsWhere(intersection(part, box), isDark));
    found.push({ kind: 'veil', ...footprint, parts });
  }
  if (!rules.countsCover) return found;
  for (const wall of obstacles.wallsIn(box)) {
    if (wall.kind === 'low' || wall.kind === 'high') found.push({ kind: 'cover', box: boxOfWall(wall), wall });
  }
  return found;
}

/** The part of a line from one cell centre to another that lies in a box, in shares of its length. */
export class Passage {
  share = 0;
  /** Where it leaves the box, or ends. */
  exit = 0;

  /** Whether the line passes through; touching a corner is not passing through. */
  through({ minX, minY, maxX, maxY }: Box, eye: Point, dx: number, dy: number): boolean {
    // A centre is never on a cell's edge, so a division by zero gives an infinity of the right sign and never NaN.
    const left = (minX - eye[0]) / dx;
    const right = (maxX - eye[0]) / dx;
    const top = (minY - eye[1]) / dy;
    const bottom = (maxY - eye[1]) / dy;
    this.exit = Math.min(1, Math.max(left, right), Math.max(top, bottom));
    this.share = this.exit - Math.max(0, Math.min(left, right), Math.min(top, bottom));
    return this.share > 0;
  }
}

/** How thick a fog counts on a line that runs this many feet through it. */
export function densityOver(zone: Zone, feet: number): Density | null {
  const density = zone.density ?? DEFAULT_DENSITY;
  if (zone.visibility === undefined || !isWithin(feet - FOG_SLACK, zone.visibility)) return density;
  return density === 'heavy' ? 'light' : null;
}
