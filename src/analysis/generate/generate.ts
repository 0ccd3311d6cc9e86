import { areaOf, boxOfSegment, cellsAround, forEachCell, grown, intersection } from '../../geometry/index.ts';
import { checkNames, newScene, USUAL_SOURCES } from '../../rules/index.ts';
import {
  boundsOf,
  type Box,
  codeOfGround,
  type GroundKind,
  InputError,
  LIMITS,
  type Pack,
  paintGround,
  plainWord,
  type Point,
  type Scene,
  unknownWord,
  type WallKind,
} from '../../scene/index.ts';
import { stretchOf, type Watched } from '../progress.ts';
import { checkSeed } from '../random.ts';
import { Draft, heartOf, type PlotPair, narrowSideOf, plotsOf } from './draft.ts';

const DUNGEON_PITCH = 11;
const NARROWEST_ROOM = 3;
/** In cells. A larger room gets two torches, and may get pillars. */
const SMALL_ROOM = 48;

/** A room keeps a cell of rock around it inside its plot, so that each doorway has rock on both sides. */
function roomIn(draft: Draft, plot: Box): Box {
  const { minX, minY, maxX, maxY } = grown(plot, -1);
  const span = (min: number, max: number): [number, number] => {
    const length = draft.between(Math.max(NARROWEST_ROOM, Math.ceil((max - min) * 0.55)), max - min);
    const start = draft.between(min, max - length);
    return [start, start + length];
  };
  const [[left, right], [top, bottom]] = [span(minX, maxX), span(minY, maxY)];
  return { minX: left, minY: top, maxX: right, maxY: bottom };
}

function dig(draft: Draft, from: Point, to: Point): void {
  const box = boxOfSegment(from, to);
  draft.fill({ ...box, maxX: box.maxX + 1, maxY: box.maxY + 1 }, 0);
}

/** A passage with at most one jog, which lies on the line between the two plots, and a doorway at each end. */
function join(draft: Draft, { axis, isLoop }: PlotPair, first: Box, second: Box, firstPlot: Box): void {
  const at = (along: number, across: number): Point => (axis === 0 ? [along, across] : [across, along]);
  const sidesOf = ({ minX, minY, maxX, maxY }: Box): number[] =>
    axis === 0 ? [minX, maxX, minY + 1, maxY - 2] : [minY, maxY, minX + 1, maxX - 2];
  const [, start, firstLow, firstHigh] = sidesOf(first);
  const [end, , secondLow, secondHigh] = sidesOf(second);
  const [, line] = sidesOf(firstPlot);
  const leave = draft.between(firstLow, firstHigh);
  const enter = Math.max(secondLow, Math.min(secondHigh, leave));
  dig(draft, at(start, leave), at(line, leave));
  dig(draft, at(line, leave), at(line, enter));
  dig(draft, at(line, enter), at(end - 1, enter));

  // Nobody should have to find a secret door to see the whole dungeon.
  const isSecret = isLoop && draft.chance(0.35);
  const kind = (): WallKind => (isSecret ? 'secret-door' : draft.chance(0.6) ? 'door' : 'archway');
  draft.addWall({ from: at(start, leave), to: at(start, leave + 1), kind: kind() });
  draft.addWall({ from: at(end, enter), to: at(end, enter + 1), kind: kind() });
}

function furnish(draft: Draft, room: Box): void {
  const { minX, minY, maxX, maxY } = room;
  const isLarge = areaOf(room) > SMALL_ROOM;
  if (narrowSideOf(room) >= 7 && draft.chance(0.5)) {
    for (const x of [minX + 1, maxX - 2]) {
      for (const y of [minY + 1, maxY - 2]) draft.fill({ minX: x, minY: y, maxX: x + 1, maxY: y + 1 }, 1);
    }
  }
  // A torch hangs on the top or bottom wall, beside the doorway if that is in the middle.
  const onTop = draft.chance(0.5);
  for (const isTop of isLarge ? [true, false] : [onTop]) {
    const middle = (minX + maxX) >> 1;
    const x = draft.isFloor(middle, isTop ? minY - 1 : maxY) ? middle - 1 : middle;
    draft.addLight(USUAL_SOURCES.plain, [x + 0.5, isTop ? minY + 1 / 8 : maxY - 1 / 8]);
  }
}

/** Rooms joined by passages, with doors or archways where the two meet. */
function drawDungeon(draft: Draft): void {
  draft.scene.terrain.fill(1);
  const { boxes, links, entrance } = plotsOf(draft, DUNGEON_PITCH);
  const rooms = boxes.map((plot) => roomIn(draft, plot));
  for (const room of rooms) draft.fill(room, 0);
  draft.onProgress(0.3);
  for (const link of links) join(draft, link, rooms[link.first], rooms[link.second], boxes[link.first]);
  draft.onProgress(0.6);

  const { minX, minY, maxY } = rooms[entrance];
  const row = (minY + maxY) >> 1;
  dig(draft, [0, row], [minX, row]);
  draft.addWall({ from: [minX, row], to: [minX, row + 1], kind: 'door', open: true });
  for (const room of rooms) furnish(draft, room);
  draft.addParty([0, row]);
}

/** Paints one kind of ground in the lowest places, and another in the highest. Lights stay on dry land. */
function layPatches(draft: Draft, low: GroundKind, high: GroundKind): void {
  const { size, scene } = draft;
  const ground = (scene.ground ??= new Uint8Array(size * size));
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      if (scene.terrain[y * size + x] || ground[y * size + x]) continue;
      const height = draft.noise(100 + x / 11, y / 11);
      if (Math.abs(height) > 0.66) ground[y * size + x] = codeOfGround(height < 0 && x > 3 ? low : high);
    }
  }
  for (const { at } of scene.lights) {
    if (!at) continue;
    const around = intersection(cellsAround(at, 1), boundsOf(scene));
    forEachCell(around, size, (cell) => {
      if (ground[cell] === codeOfGround(low)) ground[cell] = codeOfGround(high);
    });
  }
  if (!ground.some(Boolean)) delete scene.ground;
}

const CAVE_PITCH = 13;

/** Rough chambers joined by winding tunnels, with a fire or a torch in each. Nobody has built a door here. */
function drawCave(draft: Draft): void {
  draft.scene.settings = { ...draft.scene.settings, usualGround: 'stone', rock: 'rough' };
  draft.scene.terrain.fill(1);
  const { boxes, links, entrance } = plotsOf(draft, CAVE_PITCH);
  const hearts = boxes.map((plot) => heartOf(draft, plot));
  hearts.forEach((heart, plot) => {
    draft.onProgress((0.4 * plot) / hearts.length);
    draft.hollow(heart, narrowSideOf(boxes[plot]) * (0.25 + 0.25 * draft.random()));
    draft.addLightIn(draft.chance(0.25) ? USUAL_SOURCES.fire : USUAL_SOURCES.plain, heart);
  });
  links.forEach(({ first, second }, index) => {
    draft.onProgress(0.4 + (0.4 * index) / links.length);
    draft.wind(hearts[first], hearts[second], 0.9 + 0.7 * draft.random());
  });

  const [, row] = hearts[entrance];
  draft.wind(hearts[entrance], [1, row], 1.4);
  draft.fill({ minX: 0, minY: row - 1, maxX: 2, maxY: row + 2 }, 0);
  draft.fillPockets([0, row]);
  draft.addParty([0, row]);
  layPatches(draft, 'water', 'earth');
}

const FOREST_PITCH = 15;
/** A hut and the path around it need a plot this many cells wide. */
const ROOM_FOR_A_HUT = 10;

/** Each tree is a cell of rock. They stand thick in some stretches and hardly at all in others. */
function plantTrees(draft: Draft): void {
  const { size, scene } = draft;
  for (let y = 0; y < size; y++) {
    draft.onProgress((0.5 * y) / size);
    for (let x = 0, density = 0; x < size; x++) {
      if (x % 4 === 0) density = 0.17 + 0.22 * draft.noise(x / 14, y / 14);
      if (draft.chance(density)) scene.terrain[y * size + x] = 1;
    }
  }
}

/** Three cells square, with a door to the south, a window to the west and a lantern. */
function buildHut(draft: Draft, [x, y]: Point): void {
  const [left, top, right, bottom] = [x - 1, y - 1, x + 2, y + 2];
  draft.fill(grown({ minX: left, minY: top, maxX: right, maxY: bottom }, 1), 0);
  const corners: [Point, WallKind][] = [
    [[left, top], 'wall'],
    [[right, top], 'wall'],
    [[right, bottom], 'wall'],
    [[x + 1, bottom], 'door'],
    [[x, bottom], 'wall'],
    [[left, bottom], 'wall'],
    [[left, y + 1], 'window'],
    [[left, y], 'wall'],
  ];
  corners.forEach(([from, kind], index) => draft.addWall({ from, to: corners[(index + 1) % corners.length][0], kind }));
  paintGround(draft.scene, {
    type: 'ground',
    runs: [-2, -1, 0, 1, 2].map((dy) => [y + dy, left - 1, right + 1]),
    kind: 'flagstone',
  });
  paintGround(draft.scene, { type: 'ground', runs: [y - 1, y, y + 1].map((row) => [row, left, right]), kind: 'wood' });
  draft.addLightIn(USUAL_SOURCES.hooded, [x, y]);
}

/** Trees by moonlight, with trails between clearings that hold a campfire, a hut or a thicket. */
function drawForest(draft: Draft): void {
  const { scene } = draft;
  scene.settings = { ...scene.settings, ambient: 'dim', usualGround: 'grass', rock: 'trees' };
  plantTrees(draft);
  const { boxes, links, entrance } = plotsOf(draft, FOREST_PITCH);
  const hearts = boxes.map((plot) => heartOf(draft, plot));
  for (const { first, second } of links) draft.wind(hearts[first], hearts[second], 1);
  draft.onProgress(0.7);

  const firstHut = (entrance + 1) % hearts.length;
  hearts.forEach((heart, plot) => {
    const side = narrowSideOf(boxes[plot]);
    draft.hollow(heart, side * (0.2 + 0.1 * draft.random()));
    if (side >= ROOM_FOR_A_HUT && (plot === firstHut || (plot !== entrance && draft.chance(0.15)))) {
      buildHut(draft, heart);
    } else if (plot === entrance || draft.chance(0.55)) {
      draft.addLightIn(USUAL_SOURCES.fire, heart);
    } else if (scene.zones.length < LIMITS.zones / 10) {
      const circle = { at: [heart[0] + 0.5, heart[1] + 0.5] as const, radius: 15 };
      draft.addZone({ kind: 'fog', name: 'Thicket', density: 'light', circle });
    }
  });

  const [, row] = hearts[entrance];
  draft.wind(hearts[entrance], [1, row], 1);
  draft.fill({ minX: 0, minY: row - 1, maxX: 2, maxY: row + 2 }, 0);
  draft.fillPockets([0, row]);
  draft.addParty([0, row]);
  layPatches(draft, 'water', 'earth');
}

const GENERATORS = {
  dungeon: { name: 'Dungeon', draw: drawDungeon },
  cave: { name: 'Cave', draw: drawCave },
  forest: { name: 'Forest', draw: drawForest },
};

export type MapStyle = keyof typeof GENERATORS;
export const MAP_STYLES = Object.keys(GENERATORS) as MapStyle[];

export const SMALLEST_GENERATED = 8;

export interface GenerateOptions extends Watched {
  /** Cells a side. By default 48. */
  readonly size?: number;
  /** The same seed gives the same map. By default 1. */
  readonly seed?: number;
  readonly rules?: string;
  /** Rule packs for the scene to carry, which `rules` may name. */
  readonly packs?: Pack[];
}

/** A connected, lit map with a party at its entrance, on the left edge. `style` is one of MAP_STYLES. */
export function generateScene(style: string, options: GenerateOptions = {}): Scene {
  const { size = 48, seed = 1, rules, packs, onProgress } = options;
  const known = MAP_STYLES.find((each) => each === plainWord(style));
  if (!known) throw new InputError(unknownWord('kind of map', style, MAP_STYLES));
  if (!Number.isInteger(size) || size < SMALLEST_GENERATED) {
    throw new InputError(`The size must be a whole number of at least ${SMALLEST_GENERATED} cells, not ${size}.`);
  }
  checkSeed(seed);
  const { name, draw } = GENERATORS[known];
  const grid = { width: size, height: size };
  const scene = newScene({ name: `${name} ${seed}`, rules, ...(packs && { packs }), grid });
  checkNames(scene);
  draw(new Draft(scene, seed, stretchOf(onProgress, 0, 1)));
  return scene;
}
