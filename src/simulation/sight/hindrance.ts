import { boxOfWall, givesCover, intersection, isWithin } from '../../geometry/index.ts';
import type { Look } from '../../rules/index.ts';
import {
  type Box,
  DEFAULT_DENSITY,
  DENSITIES,
  type Density,
  type Point,
  type Wall,
  type Zone,
} from '../../scene/index.ts';
import type { World } from '../world.ts';
import { partsWhere } from '../zones/footprint.ts';
import { hasDarkness, zoneBlocksDarkvision } from '../zones/magic.ts';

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

/** The part of a line from one cell centre to another that lies in some boxes, in shares of its length. */
export class Passage {
  share = 0;
  /** Where it last leaves them, or ends. */
  exit = 0;

  /** Whether the line passes through any of them; touching a corner is not passing through. */
  through(parts: readonly Box[], eye: Point, dx: number, dy: number): boolean {
    this.share = 0;
    this.exit = 0;
    for (const { minX, minY, maxX, maxY } of parts) {
      // A centre is never on a cell's edge, so a division by zero gives an infinity of the right sign and never NaN.
      const left = (minX - eye[0]) / dx;
      const right = (maxX - eye[0]) / dx;
      const top = (minY - eye[1]) / dy;
      const bottom = (maxY - eye[1]) / dy;
      const entry = Math.max(0, Math.min(left, right), Math.min(top, bottom));
      const exit = Math.min(1, Math.max(left, right), Math.max(top, bottom));
      if (entry >= exit) continue;
      this.share += exit - entry;
      this.exit = Math.max(this.exit, exit);
    }
    return this.share > 0;
  }
}

const passage = new Passage();
const rankOf = (density: Density | null): number => (density === null ? -1 : DENSITIES.indexOf(density));

/** How thick a fog counts on a line that runs this many feet through it. */
export function densityOver(zone: Zone, feet: number): Density | null {
  const density = zone.density ?? DEFAULT_DENSITY;
  if (zone.visibility === undefined || !isWithin(feet - FOG_SLACK, zone.visibility)) return density;
  return density === 'heavy' ? 'light' : null;
}

/** Adds a hindrance to the look along one line. Gives the feet of the line that it takes up, or null if it misses. */
export function hinder(
  look: Look,
  hindrance: Hindrance,
  eye: Point,
  target: Point,
  feetPerCell: number,
): number | null {
  if (hindrance.kind === 'cover') {
    if (!givesCover(hindrance.wall, eye, target)) return null;
    if (look.cover !== 'high') look.cover = hindrance.wall.kind === 'high' ? 'high' : 'low';
    return 0;
  }
  const dx = target[0] - eye[0];
  const dy = target[1] - eye[1];
  if (!passage.through(hindrance.parts, eye, dx, dy)) return null;
  const feet = passage.share * Math.sqrt(dx * dx + dy * dy) * feetPerCell;
  if (hindrance.kind === 'fog') {
    const density = densityOver(hindrance.zone, feet);
    if (rankOf(density) > rankOf(look.fog)) look.fog = density;
  } else {
    const veil = zoneBlocksDarkvision(hindrance.zone) ? 'blockingVeil' : 'sparingVeil';
    look[veil] = Math.max(look[veil] ?? 0, passage.exit * look.feet);
  }
  return feet;
}

/** The columns of a row whose lines from the eye may meet a box: [from, to), a little too many rather than too few. */
export function columnsBehind(box: Box, eye: Point, row: number): [from: number, to: number] {
  const rise = row + 0.5 - eye[1];
  const [nearEdge, farEdge] =
    rise < 0 ? [eye[1] - box.maxY, eye[1] - box.minY] : [box.minY - eye[1], box.maxY - eye[1]];
  const depth = Math.abs(rise);
  if (nearEdge > depth || farEdge < 0) return [0, 0];
  // An edge of the box, seen from the eye, falls farther out on the row the nearer to the eye it is.
  const most = nearEdge > 0 ? depth / nearEdge : Infinity;
  const least = farEdge > 0 && farEdge < depth ? depth / farEdge : 1;
  const [left, right] = [box.minX - eye[0], box.maxX - eye[0]];
  return [
    Math.floor(eye[0] + left * (left < 0 ? most : least)) - 1,
    Math.ceil(eye[0] + right * (right > 0 ? most : least)) + 1,
  ];
}
