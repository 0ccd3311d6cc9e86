import {
  batch,
  type Box,
  checkCount,
  checkSize,
  collectRuns,
  type Edit,
  inFull,
  InputError,
  LIMITS,
  quote,
  type Run,
} from '../../scene/index.ts';
import { union } from '../../geometry/index.ts';
import { MapBuilder } from '../importing/builder.ts';
import { entriesOf } from '../json/document.ts';
import type { JsonReader } from '../opened.ts';
import { type Layer, layersOf, namesSolid, SIGNS, saysSolid } from './layers.ts';
import { mapSchema, objectSchema, type TiledMap, tilesetSchema } from './schema.ts';
import { outlineOf } from './shapes.ts';
import { readTiles } from './tiles.ts';

/** Beside the signs, a bit for a cell that has any tile. */
const PAINTED = 16;

const MOST_TILES = 4 * LIMITS.side ** 2;

/** An edit of more runs would outweigh the map. */
const MOST_RUNS = 200_000;

const READINGS = [
  [SIGNS.wallLayer, 'the layers named as walls'],
  [SIGNS.collisionLayer, 'the collision layers'],
  [SIGNS.collidingTile, 'the tiles that collide'],
  [SIGNS.solidTile, 'the tiles with a collision shape or a solid class'],
] as const;

function extentOf(file: TiledMap, layers: readonly Layer[]): Box {
  const blocks = file.infinite ? layers.flatMap((layer) => layer.blocks) : [];
  if (blocks.length === 0) return { minX: 0, minY: 0, maxX: file.width, maxY: file.height };
  return blocks
    .map(({ x, y, width, height }): Box => ({ minX: x, minY: y, maxX: x + width, maxY: y + height }))
    .reduce(union);
}

/** By a tile's number, its signs. */
function signsOfTiles(map: MapBuilder, file: TiledMap): Map<number, number> {
  const signs = new Map<number, number>();
  for (const [{ firstgid, source, tiles, tileproperties }] of entriesOf(file.tilesets, tilesetSchema, 'tilesets')) {
    if (source) map.notes.count('tileset{s} in {a separate file|separate files} could not be checked for solid tiles.');
    const older: typeof tiles = Object.entries(tileproperties).map(([id, properties]) => ({
      id: Number(id),
      properties,
    }));
    for (const tile of [...tiles, ...older]) {
      const looksSolid = namesSolid(tile.class ?? tile.type ?? '') || tile.objectgroup?.objects?.length;
      const sign = (saysSolid(tile.properties) ? SIGNS.collidingTile : 0) | (looksSolid ? SIGNS.solidTile : 0);
      if (sign) signs.set(firstgid + tile.id, sign);
    }
  }
  return signs;
}

/** The signs that each cell has. */
function marksOf(layers: readonly Layer[], extent: Box, tileSigns: ReadonlyMap<number, number>): Uint8Array {
  const tiles = layers.flatMap(({ blocks }) => blocks).reduce((sum, { width, height }) => sum + width * height, 0);
  if (tiles > MOST_TILES)
    throw new InputError(`The layers have ${inFull(tiles)} tiles; the limit is ${inFull(MOST_TILES)}.`);
  const width = extent.maxX - extent.minX;
  const marks = new Uint8Array(width * (extent.maxY - extent.minY));
  for (const layer of layers) {
    for (const block of layer.blocks) {
      const { x, y } = block;
      if (x < extent.minX || y < extent.minY || x + block.width > extent.maxX || y + block.height > extent.maxY) {
        throw new InputError(
          `${layer.place}: is ${inFull(block.width)} × ${inFull(block.height)} tiles, and does not fit on the map`,
        );
      }
      const corner = (y - extent.minY) * width + x - extent.minX;
      readTiles(layer, block, (index, tile) => {
        const cell = corner + Math.floor(index / block.width) * width + (index % block.width);
        marks[cell] |= PAINTED | layer.signs | (tileSigns.get(tile) ?? 0);
      });
    }
  }
  return marks;
}

/** The edit that gives the terrain `other`, unless that changes nothing, or too much. */
function repaint({ scene }: MapBuilder, other: Uint8Array): Edit | undefined {
  const { width, height } = scene.settings.grid;
  const changes = other.map((cell, index) => cell - scene.terrain[index] + 1);
  const [cleared, filled]: Run[][] = [[], []];
  for (let y = 0; y < height; y++) {
    collectRuns(changes, width, [y, 0, width], 0, cleared);
    collectRuns(changes, width, [y, 0, width], 2, filled);
    if (cleared.length + filled.length > MOST_RUNS) return undefined;
  }
  if (cleared.length + filled.length === 0) return undefined;
  return batch([
    { type: 'paint', runs: cleared, solid: false },
    { type: 'paint', runs: filled, solid: true },
  ]);
}

function paintRock(map: MapBuilder, marks: Uint8Array): void {
  const present = marks.reduce((all, mark) => all | mark, 0);
  const [chosen, ...others] = READINGS.filter(([sign]) => present & sign);
  if (!chosen) {
    map.notes.say(
      'No tile is marked as solid. To mark some, name their layer "walls" or give them the property "collides".',
    );
    return;
  }
  const rockBy = (sign: number): Uint8Array => marks.map((mark) => (mark & sign ? 1 : 0));
  map.scene.terrain = rockBy(chosen[0]);
  const note = `Solid cells were taken from ${chosen[1]}.`;
  map.notes.say(note);
  for (const [sign, words] of others) {
    const edit = repaint(map, rockBy(sign));
    if (edit) map.guess([note, `Use ${words}`], edit);
  }
  const empties = repaint(
    map,
    marks.map((mark) => (mark & chosen[0] || !mark ? 1 : 0)),
  );
  if (empties) map.guess(['Cells without any tile were taken as floor.', 'Make them solid'], empties);
}

function addShapes(map: MapBuilder, file: TiledMap, layer: Layer, extent: Box): void {
  if (layer.signs) checkCount('walls', layer.objects?.length ?? 0);
  // On an isometric map, objects are measured in tile heights along both axes.
  const across = file.orientation === 'isometric' ? file.tileheight : file.tilewidth;
  for (const [object, place] of entriesOf(layer.objects, objectSchema, `${layer.place}.objects`)) {
    const outline = (layer.signs ? outlineOf(object) : []).map(
      ([x, y]) =>
        [(x + layer.offsetx) / across - extent.minX, (y + layer.offsety) / file.tileheight - extent.minY] as const,
    );
    const isWall = map.addPolyline(outline, place).length > 0;
    map.notes.count(isWall ? 'shape{s} on wall or collision layers became walls.' : 'object{s} {was|were} left out.');
  }
}

export const tiledReader: JsonReader = {
  format: 'tiled',
  recognises: (json) => json.has('layers') && json.has('tilewidth'),
  read(json) {
    const file = json.read(mapSchema);
    if (!file.infinite) checkSize(file.width, file.height);
    const layers = layersOf(file.layers);
    const extent = extentOf(file, layers);
    const map = new MapBuilder({ grid: { width: extent.maxX - extent.minX, height: extent.maxY - extent.minY } });
    if (file.orientation !== 'orthogonal')
      map.notes.say(`The map is ${quote(file.orientation)}, and came in on squares.`);
    paintRock(map, marksOf(layers, extent, signsOfTiles(map, file)));
    for (const layer of layers) addShapes(map, file, layer, extent);
    map.notes.say("The tiles' artwork was left out.");
    return map.finish();
  },
};
