import { gzipSync, zlibSync } from 'fflate';
import { expect, test } from 'vitest';
import { openFile } from '../../src/formats/index.ts';
import { flipped, openJson, sample, terrainRows, withoutIds } from './helpers.ts';

const hall = () => openFile(sample('hall.tmj'));
const open = (layer, map = {}) =>
  openJson({
    width: 3,
    height: 1,
    tilewidth: 8,
    tileheight: 8,
    layers: [{ name: 'walls', width: 3, height: 1, ...layer }],
    ...map,
  });
const packed = (tiles, pack = (bytes) => bytes) =>
  Buffer.from(pack(new Uint8Array(Uint32Array.from(tiles).buffer))).toString('base64');

test('takes rock from the layers in a group named as walls, flipped tiles too', () => {
  expect(terrainRows(hall().scene)).toEqual(['##..', '....', '....']);
});

test('offers the other readings', () => {
  expect(terrainRows(flipped(hall(), 'Use the tiles that collide'))).toEqual(['....', '..#.', '....']);
  expect(terrainRows(flipped(hall(), 'Make them solid'))).toEqual(['##.#', '...#', '...#']);
});

test.each([
  [{ type: 'Wall' }, '.#.'],
  [{ class: 'solid' }, '.#.'],
  [{ type: 'grass' }, '...'],
  [{ objectgroup: { objects: [{ x: 0, y: 0, width: 8, height: 8 }] } }, '.#.'],
  [{ objectgroup: { objects: [] } }, '...'],
])('judges a tile by its class and its collision shape: %j', (tile, row) => {
  const tilesets = [{ firstgid: 1, tiles: [{ id: 1, ...tile }] }];
  expect(terrainRows(open({ name: 'ground', data: [1, 2, 1] }, { tilesets }).scene)).toEqual([row]);
});

test('makes walls of the shapes on a collision layer, and of no others', () => {
  expect(withoutIds(hall().scene.walls)).toEqual([{ from: [1, 2], to: [1, 3], kind: 'wall' }]);
  expect(hall().notes).toContain('1 object was left out.');
});

test.each([
  ['', undefined],
  ['zlib', zlibSync],
  ['gzip', gzipSync],
])('reads base64 with the compression %j', (compression, pack) => {
  expect(terrainRows(open({ compression, data: packed([0x80000001, 0, 300], pack) }).scene)).toEqual(['#.#']);
});

test('fits an infinite map to its chunks', () => {
  const chunks = [
    { x: -2, y: -1, width: 2, height: 1, data: [1, 0] },
    { x: 0, y: 0, width: 2, height: 1, data: [0, 1] },
  ];
  expect(terrainRows(open({ chunks }, { infinite: true }).scene)).toEqual(['#...', '...#']);
});

test.each([
  ['TopWalls', '#..'],
  ['wall_2', '#..'],
  ['Wände', '#..'],
  ['Collision', '#..'],
  ['wallpaper', '...'],
  ['No collision', '...'],
])('reads a layer named %s as %s', (name, row) => {
  expect(terrainRows(open({ name, data: [1, 0, 0] }).scene)).toEqual([row]);
});

test('reads the tile properties of early versions', () => {
  const tilesets = [{ firstgid: 5, tileproperties: { 1: { collides: true } } }];
  expect(terrainRows(open({ name: 'World', data: [5, 6, 0] }, { tilesets }).scene)).toEqual(['.#.']);
});

test.each([
  [{ data: [1, 0] }, 'layers[0].data: has 2 tiles, but its size is 3 × 1'],
  [{ data: packed([1, 0]) }, 'layers[0].data: has 2 tiles'],
  [{ compression: 'zlib', data: packed(new Uint32Array(100_000), zlibSync) }, 'layers[0].data: has over 3 tiles'],
  [
    { compression: 'zlib', data: packed([1, 0, 1], (bytes) => zlibSync(bytes).slice(0, 7)) },
    'layers[0].data: is damaged',
  ],
  [{ compression: 'zstd', data: 'AAAA' }, '"zstd" is not read'],
  [{ width: 4, data: [0, 0, 0, 0] }, 'does not fit on the map'],
  [{ width: 1e6, height: 1e6, data: '' }, 'the limit is 268,435,456'],
])('refuses case %#', (layer, message) => {
  expect(() => open(layer)).toThrow(message);
});
