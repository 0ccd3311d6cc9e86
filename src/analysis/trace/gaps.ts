// Finds the openings in a scene's walls: those where a door would fit, and those where light would leak out.
import {
  boxAround,
  boxOfSegment,
  boxOfWall,
  distance,
  midpointOf,
  nearest,
  nearestOn,
  offsetFrom,
  pointAlong,
  roundPoint,
  type Segment,
  SpatialIndex,
  shareAlong,
} from '../../geometry/index.ts';
import type { Box, Point, Scene, Wall } from '../../scene/index.ts';
import {
  AHEAD,
  aheadOf,
  behind,
  cornersFrom,
  type End,
  endsOf,
  floorSidesIn,
  THICKEST_WALL,
  thickEndsOf,
  outlinesOf,
  TOUCH,
} from './ends.ts';

export interface Gap extends Segment {
  /**
   * A `doorway` is a break of a door's width in a wall. An `opening` is such a break that seldom has a door, and a `leak`
   * any other. A `mouth` is no break, but as wide as a door: there a passage leaves a room.
   */
  readonly kind: 'doorway' | 'opening' | 'leak' | 'mouth';
}

/** In cells. */
const DOOR = [0.55, 2.3] as const;
const WIDEST_SINGLE_DOOR = 1.5;
const WIDEST_LEAK = 6;
const DEEPEST_NICHE = 1.5;
/** The longest way around a pillar. */
const PILLAR = 9;

/** A wall, a face of rock or a piece of the map's edge. */
type Side = Segment & { readonly isEdge?: boolean };
type SidesIn = (box: Box) => Side[];

/** A gap that some ends may have. Each gets one at most: that of the lowest rank. */
interface Offer {
  readonly gap: Gap;
  readonly ends: readonly End[];
  readonly rank: number;
}

const widthOf = ({ from, to }: Segment): number => distance(from, to);
const fitsDoor = (gap: Segment): boolean => widthOf(gap) >= DOOR[0] && widthOf(gap) <= DOOR[1];
const isLoose = ({ meeting }: End): boolean => meeting.length === 0;
const isAcross = (a: Segment, b: Segment): boolean => offsetFrom(a, b.from) * offsetFrom(a, b.to) <= 0;

function offerOf(kind: Gap['kind'], ends: readonly End[], to: Point, handicap: number): Offer {
  const gap = { kind, from: ends[0].at, to };
  return { gap, ends: ends.flatMap((end) => [end, ...(end.corners ?? [])]), rank: widthOf(gap) + handicap };
}

/** Whether nothing crosses it or runs along it. */
function isClear(gap: Segment, sidesIn: SidesIn): boolean {
  const inner = { from: pointAlong(gap.from, gap.to, 0.05), to: pointAlong(gap.from, gap.to, 0.95) };
  return sidesIn(boxOfSegment(gap.from, gap.to)).every((side) => {
    const isInLine = offsetFrom(gap, side.from) === 0 && offsetFrom(gap, side.to) === 0;
    if (isInLine) {
      const shares = [shareAlong(inner, side.from), shareAlong(inner, side.to)];
      return Math.max(...shares) < 0 || Math.min(...shares) > 1;
    }
    return !(isAcross(inner, side) && isAcross(side, inner));
  });
}

function offersBetween(ends: readonly End[], sidesIn: SidesIn): Offer[] {
  const index = new SpatialIndex(
    () => ends,
    ({ at }: End) => boxAround(at, 0),
  );
  const offers: Offer[] = [];
  const sideBySide = new Set<Offer>();
  const facingLoose = new Set<End>();
  for (const end of ends) {
    for (const other of index.search(boxAround(end.at, isLoose(end) ? WIDEST_LEAK : DOOR[1]))) {
      const gap = { from: end.at, to: other.at };
      const width = widthOf(gap);
      if (other.wall === end.wall || width <= TOUCH || width > WIDEST_LEAK) continue;
      const [ahead, back] = [aheadOf(end, other.at), aheadOf(other, end.at)];
      const isFacing = Math.min(ahead, back) >= AHEAD;
      const areLoose = isLoose(end) && isLoose(other);
      const areThin = !end.corners && !other.corners;
      const mayPair = isFacing
        ? areLoose || (areThin && (isLoose(end) || !isLoose(other)))
        : areLoose && areThin && Math.min(ahead, back) > -0.3;
      if (!mayPair || (!isLoose(end) && width > DOOR[1]) || !isClear(gap, sidesIn)) continue;
      // The two sides of a passage end side by side.
      const isSquare = isFacing || Math.max(Math.abs(ahead), Math.abs(back)) < 0.3;
      const kind = !isLoose(end) ? 'mouth' : isSquare && fitsDoor(gap) ? 'doorway' : 'leak';
      const offer = offerOf(kind, [end, other], other.at, isFacing ? 0 : 1);
      offers.push(offer);
      if (isFacing && areLoose) facingLoose.add(end);
      else if (!isFacing && isSquare) sideBySide.add(offer);
    }
  }
  // So do the two faces of a thick wall, at a break through both.
  return offers.filter((offer) => !(sideBySide.has(offer) && offer.ends.every((end) => facingLoose.has(end))));
}

/** Where a loose end comes to a side: close by at any angle, and else ahead. */
function meetingPoint(end: End, side: Side): Point | undefined {
  const { at, root } = end;
  const near = nearestOn(side, at);
  if (aheadOf(end, near) >= (distance(at, near) < DOOR[0] ? -0.1 : AHEAD)) return near;
  const [atRoot, atEnd] = [offsetFrom(side, root), offsetFrom(side, at)];
  const share = atRoot / (atRoot - atEnd);
  return share > 1 && Number.isFinite(share) && isAcross({ from: root, to: at }, side)
    ? pointAlong(root, at, share)
    : undefined;
}

/** `isAdrift` is for a wall that is loose at both ends, and so bounds nothing that lies far off. */
function offerToSide(end: End, sidesIn: SidesIn, isAdrift: boolean): Offer | undefined {
  const own = new Set<Side>([end, ...(end.corners ?? [])].map(({ wall }) => wall));
  const reach = isAdrift ? Math.min(WIDEST_LEAK, Math.max(DOOR[1], widthOf(end.wall))) : WIDEST_LEAK;
  const met = sidesIn(boxAround(end.at, reach)).flatMap((side) => {
    const to = own.has(side) ? undefined : meetingPoint(end, side);
    return to ? [{ side, from: end.at, to }] : [];
  });
  const gap = nearest(met, widthOf, reach);
  if (!gap || !isClear(gap, sidesIn)) return undefined;
  const { side, to } = gap;
  const width = widthOf(gap);
  // On a slanting wall, a stored point may fall just short, so the piece reaches through.
  const through = offsetFrom(side, roundPoint(to)) === 0 ? to : pointAlong(end.at, to, 1 + (2 * TOUCH) / width);
  // A double door seldom hangs right against a wall's side.
  const kind = side.isEdge || !fitsDoor(gap) ? 'leak' : width > WIDEST_SINGLE_DOOR ? 'opening' : 'doorway';
  // A passage that ends near the map's edge is an entrance, and would rather have a door.
  return offerOf(kind, [end], roundPoint(through), width > DOOR[side.isEdge ? 0 : 1] ? WIDEST_LEAK : 0.3);
}

/** A passage through a thick wall has a mouth on each face, and is one doorway. One too narrow for that is a crack. */
function passagesOf(mouths: readonly Offer[], isOnPillar: (end: End) => boolean): Gap[] {
  const seenSides = new Map<Wall, Gap[]>();
  const passages = new Map<Gap, Gap>();
  for (const { gap, ends } of mouths) {
    const sides = ends.flatMap(({ meeting }) => meeting);
    const isShort = sides.length === 2 && sides.every((side) => widthOf(side) <= THICKEST_WALL);
    const twin = isShort && seenSides.get(sides[0])?.find((other) => seenSides.get(sides[1])?.includes(other));
    if (twin) {
      const [from, to] = sides.map((side) => roundPoint(midpointOf(side)));
      passages.set(twin, { kind: fitsDoor(gap) ? 'doorway' : 'leak', from, to });
    } else if (!ends.some(isOnPillar)) passages.set(gap, fitsDoor(gap) ? gap : { ...gap, kind: 'leak' });
    for (const side of sides) seenSides.set(side, [...(seenSides.get(side) ?? []), gap]);
  }
  return [...passages.values()];
}

/** The gaps of the scene's walls, each once: between two of them, or between one and rock or the map's edge. */
export function findGaps(scene: Scene): Gap[] {
  const walls = new SpatialIndex(() => scene.walls, boxOfWall);
  const sidesIn: SidesIn = (box) => [...floorSidesIn(scene, box), ...walls.search(box)];
  const thin = endsOf(scene, walls);
  const thick = thickEndsOf(thin);
  const loose = thin.filter(isLoose);
  const adrift = new Set(loose.filter(({ wall }, index) => wall === loose[index + 1]?.wall).map(({ wall }) => wall));
  const leadsTo = (end: End, point: Point, length: number): boolean =>
    cornersFrom(end, walls, length).some((corner) => distance(corner, point) <= TOUCH);
  const isOnPillar = (end: End): boolean => leadsTo(end, end.at, PILLAR);
  // A niche and the foot of a spur of rock have the corners of a passage's mouth, and so has the space between pillars.
  const isFalseMouth = ({ gap, ends }: Offer): boolean =>
    gap.kind === 'mouth' && (leadsTo(ends[0], gap.to, widthOf(gap) + 2 * DEEPEST_NICHE) || ends.every(isOnPillar));
  const between = offersBetween([...thin, ...thick], sidesIn).filter((offer) => !isFalseMouth(offer));
  const mayBeOutlines = thick.length > 0 || between.some(({ gap }) => gap.kind === 'mouth');
  const outlines = mayBeOutlines ? outlinesOf(scene) : undefined;
  const toSides = [...loose, ...thick.filter((end) => outlines?.isWallEnd(end))].flatMap(
    (end) => offerToSide(end, sidesIn, adrift.has(end.wall)) ?? [],
  );
  // Light that goes around a spur of rock is still in its cave.
  const isPastSpur = ({ gap, ends }: Offer): boolean =>
    widthOf(gap) > DOOR[1] && ends.some((end) => end.corners && outlines?.isInRock(behind(end)));
  const offers = [...between, ...toSides].filter((offer) => !isPastSpur(offer));

  const taken = new Set<End>();
  const chosen = offers
    .sort((a, b) => a.rank - b.rank || b.ends.length - a.ends.length)
    .filter(({ ends }) => !ends.some((end) => taken.has(end)) && ends.every((end) => taken.add(end)));
  const gaps = [
    ...chosen.map(({ gap }) => gap).filter(({ kind }) => kind !== 'mouth'),
    ...passagesOf(
      chosen.filter(({ gap }) => gap.kind === 'mouth'),
      isOnPillar,
    ),
  ].filter((gap) => gap.kind !== 'mouth' || !outlines?.isInRock(midpointOf(gap)));
  const keyOf = ({ from, to }: Gap): string => [from.join(), to.join()].sort().join(' ');
  return [...new Map(gaps.map((gap) => [keyOf(gap), gap])).values()];
}
