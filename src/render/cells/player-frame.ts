import { areaOf, EMPTY_BOX, grown, holdsCell, indexIn, intersection, overlaps, union } from '../../geometry/index.ts';
import { gradeOf, scalesOf } from '../../rules/index.ts';
import {
  type Box,
  boxesOfGround,
  boxOfSheet,
  codeOfGround,
  GROUND_KINDS,
  type GroundKind,
  type RockKind,
  type Sheet,
} from '../../scene/index.ts';
import { BANK, bankIn, fogIn, groundIn, lookOf, SHADING, shadingIn } from '../../simulation/index.ts';
import {
  Atlas,
  MANNER,
  NEIGHBOURS,
  overlapOf,
  type PlayerView,
  seenIndex,
  type SeenWall,
  wallsOfSheets,
} from '../../table/index.ts';
import type { CellFrame, Lighting } from './frame.ts';
import { DETAIL, strideAt } from './framing.ts';
import { CLEAR_AIR, greyLevelOf, HEAVY_FOG, LitTexels, UNKNOWN_GROUND } from './levels.ts';
import { boxOfLight, lightMeshOf, shapeOfSeen, shareByCells } from './light-mesh.ts';
import { cutTo, isScreen, reliefOf } from './relief.ts';
import { BYTES_PER_TEXEL, CODE, packed, type Style } from './shades.ts';
import { fogsAround, sightMeshesOf } from './sight-meshes.ts';
import { cutUpdate, tilesIn, type WriteTexel } from './tiles.ts';

/** What lies under all other ground, and where it is only sensed. */
const BACKDROPS: Record<RockKind, GroundKind> = { masonry: 'flagstone', rough: 'stone', trees: 'grass' };

type GroundAt = (x: number, y: number) => number;

function frameOf(bounds: Box, style: Style, region: Box, scale: number, write: WriteTexel): CellFrame {
  const tiles = tilesIn(region, bounds, strideAt(scale));
  return {
    tiles,
    updates: tiles.map((tile) => cutUpdate(tile, grown(bounds, tile.stride), BYTES_PER_TEXEL[style], write)),
  };
}

/** A cell's place in a view's byte maps, or that of a seen cell beside it: an outline may end inside one that is not. */
function nearestSeen(view: PlayerView, x: number, y: number): number | null {
  let at = seenIndex(view, x, y);
  for (let i = 0; at === null && i < NEIGHBOURS.length; i++)
    at = seenIndex(view, x + NEIGHBOURS[i][0], y + NEIGHBOURS[i][1]);
  return at;
}

/** The grey of fog in which nothing is seen, not even its light. */
const UNLIT_FOG = 180;

/** In cells: how far into a bank its face is drawn. */
const BANK_DEPTH = 2;

/** By place in the view's area, grown by `BANK_DEPTH`: the place of the nearest seen cell that a bank borders. */
function bankFacesOf(view: PlayerView): Map<number, number> {
  const [{ area, look }, faces] = [view, new Map<number, number>()];
  const [wider, width] = [grown(area, BANK_DEPTH), area.maxX - area.minX];
  const beside: number[] = [];
  for (let at = 0; at < look.length; at++) if (bankIn(look[at]) !== BANK.none) beside.push(at);
  for (let depth = BANK_DEPTH; depth > 0; depth--) {
    for (const at of beside) {
      const [x, y] = [area.minX + (at % width), area.minY + Math.floor(at / width)];
      for (let dy = -depth; dy <= depth; dy++)
        for (let dx = -depth; dx <= depth; dx++) faces.set(indexIn(wider, x + dx, y + dy), at);
    }
  }
  return faces;
}

/** The cells that are seen now, as the Heatmap has them. */
export const seenFrame = (view: PlayerView, region: Box, scale: number): CellFrame =>
  frameOf(grown(view.area, 1), 'heatmap', region, scale, (bytes, offset, x, y) => {
    const at = seenIndex(view, x, y);
    bytes[offset] = at === null ? CODE.nothing : view.sight[at] + (view.manner[at] === MANNER.grey ? CODE.grey : 0);
  });

/** Faint ground all over a box, for a mask to cut down to what is remembered. */
export const memoryFrame = (box: Box, region: Box, scale: number): CellFrame =>
  frameOf(box, 'heatmap', region, scale, (bytes, offset) => {
    bytes[offset] = CODE.memory;
  });

/** The sight that most of the cells without colour have, or null if there are none. */
export function usualGreySight({ manner, sight }: PlayerView): number | null {
  const counts = new Uint32Array(128);
  for (let at = manner.indexOf(MANNER.grey); at >= 0; at = manner.indexOf(MANNER.grey, at + 1)) counts[sight[at]]++;
  const most = Math.max(...counts);
  return most > 0 ? counts.indexOf(most) : null;
}

/** The code of the ground that is remembered in each cell of a box, row by row, or 0. */
function groundsRemembered(sheets: readonly Sheet[], box: Box): Uint8Array {
  const codes = new Uint8Array(areaOf(box));
  const paintKinds = (margin: number): void => {
    for (const kind of GROUND_KINDS.filter((one) => one !== 'flagstone')) {
      for (const patch of sheets.flatMap(({ at, kinds }) => boxesOfGround({ at, ground: kinds?.[kind] ?? [] }))) {
        const { minX, minY, maxX, maxY } = intersection(grown(patch, margin), box);
        for (let y = minY; y < maxY; y++) codes.fill(codeOfGround(kind), indexIn(box, minX, y), indexIn(box, maxX, y));
      }
    }
  };
  // A cell of which only a corner was seen goes by those beside it.
  paintKinds(1);
  const known = new Atlas(sheets);
  for (let y = box.minY; y < box.maxY; y++) {
    for (let x = box.minX; x < box.maxX; x++)
      if (known.holds(x + 0.5, y + 0.5)) codes[indexIn(box, x, y)] = codeOfGround('flagstone');
  }
  paintKinds(0);
  return codes;
}

function litCells(
  view: PlayerView,
  region: Box,
  scale: number,
  cells: Box,
  groundAt: GroundAt,
): CellFrame & { hasVeils: boolean } {
  const { light, sight, plainSight } = scalesOf(view.scales);
  const [texels, tints, usualGrey] = [new LitTexels(light), view.tints.map(packed), usualGreySight(view)];
  const greyOf = (value: number): number => Math.round(255 * greyLevelOf(gradeOf(sight, value)));
  // A shadow that falls across a lit cell shows the grey too, or its edge would follow the cells.
  const inShadow = usualGrey === null ? 0 : greyOf(usualGrey);
  const [faces, wider] = [bankFacesOf(view), grown(view.area, BANK_DEPTH)];
  const fogs = fogsAround(view).map((box) => grown(box, 1));
  let hasVeils = faces.size + fogs.length > 0;
  const frame = frameOf(
    intersection([grown(wider, 1), cells, ...fogs].reduce(union), grown(region, 1)),
    'torchlight',
    region,
    scale,
    (bytes, offset, x, y) => {
      const face =
        holdsCell(wider, x, y) && seenIndex(view, x, y) === null ? faces.get(indexIn(wider, x, y)) : undefined;
      const at = face ?? nearestSeen(view, x, y);
      if (at === null) {
        const air = fogs.some((fog) => holdsCell(fog, x, y)) ? [HEAVY_FOG, UNLIT_FOG] : [CLEAR_AIR];
        return bytes.set([groundAt(x, y) || UNKNOWN_GROUND, 0, ...air], offset + 4);
      }
      const [look, isGrey] = [view.look[at], view.manner[at] === MANNER.grey];
      const seesInTheDark = isGrey || plainSight(view.light[at]) === sight.worst;
      hasVeils ||= fogIn(look) > 0 || shadingIn(look) !== SHADING.shapes;
      if (isGrey)
        texels.write(
          bytes,
          offset,
          light.worst,
          tints[0],
          lookOf(light.worst, shadingIn(look), fogIn(look), groundIn(look)),
        );
      else texels.write(bytes, offset, view.light[at], tints[view.tint[at]], look);
      if (face !== undefined) bytes[offset + 6] = bankIn(look) === BANK.fog ? HEAVY_FOG : 0;
      bytes[offset + 4] = groundAt(x, y) || UNKNOWN_GROUND;
      bytes[offset + 7] = seesInTheDark ? greyOf(view.sight[at]) : inShadow;
    },
  );
  return { ...frame, hasVeils };
}

export const sheetsIn = ({ memory }: PlayerView, region: Box): Sheet[] =>
  memory.filter((sheet) => overlaps(boxOfSheet(sheet), grown(region, 1)));

/** The remembered walls, less the doors that are now seen to be otherwise. */
export function wallsRemembered(view: PlayerView, region: Box): SeenWall[] {
  const doors = view.walls.filter(({ kind }) => kind === 'door');
  return wallsOfSheets(sheetsIn(view, region)).filter((wall) => !doors.some((door) => overlapOf(door, wall)));
}

/** All that the Torchlight view draws of a view. */
export function litFrame(view: PlayerView, region: Box, scale: number): CellFrame & { lighting: Lighting } {
  const [isNear, sheets, box] = [scale >= DETAIL.shapes, sheetsIn(view, region), grown(region, 1)];
  const known = isNear ? intersection(sheets.map(boxOfSheet).reduce(union, EMPTY_BOX), box) : EMPTY_BOX;
  const remembered = groundsRemembered(isNear ? sheets : [], known);
  const groundAt: GroundAt = (x, y) =>
    groundIn(view.look[seenIndex(view, x, y) ?? -1] ?? 0) ||
    (holdsCell(known, x, y) ? remembered[indexIn(known, x, y)] : 0) ||
    groundIn(view.look[nearestSeen(view, x, y) ?? -1] ?? 0);
  const { hasVeils, ...cells } = litCells(view, region, scale, known, groundAt);
  const lights = view.lights.filter((light) => overlaps(boxOfLight(light), region));
  const byCells = isNear ? shareByCells(lights.map(boxOfLight), region) : 1;
  const [walls, memory] = [[...view.walls, ...wallsRemembered(view, region)], new Atlas(sheets)];
  const [stone, screens] = [walls.filter(({ kind }) => kind === 'wall'), walls.filter(isScreen)];
  const relief = reliefOf({
    box: isNear ? box : EMPTY_BOX,
    rock: view.rock,
    stone,
    screens,
    isFloor: (x, y) => seenIndex(view, x, y) !== null || memory.holds(x + 0.5, y + 0.5),
    edges: [],
    filled: [],
    backdrop: BACKDROPS[view.rock],
    groundAt,
  });
  return {
    ...cells,
    lighting: {
      box: region,
      lights: lightMeshOf(
        byCells < 1 ? lights.map(shapeOfSeen) : [],
        scalesOf(view.scales).light,
        view.grid.distance,
        byCells,
      ),
      relief,
      hasVeils,
      sight: sightMeshesOf(view, sheets, cutTo(box, [...stone, ...screens]), region),
    },
  };
}
