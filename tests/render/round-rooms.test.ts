import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generateScene } from '../../src/analysis/index.ts';
import { ellipseRuns } from '../../src/app/tools/shapes/cells.ts';
import { parseScene } from '../../src/formats/index.ts';
import { siteOf } from '../../src/render/cells/gm-site.ts';
import { litFrame, reliefOf, WALL_BUILD } from '../../src/render/cells/index.ts';
import { boundsOf, isFloor } from '../../src/scene/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { playerView } from '../../src/table/index.ts';
import { cellsOf } from '../support/random-map.ts';
import { sceneOf } from '../table/table.ts';

/** Each wall is six vertices of seven figures. */
const wallsIn = ({ walls }, build) =>
  Array.from({ length: walls.length / 42 }, (_, i) => [...walls.subarray(42 * i + 2, 42 * i + 7)]).filter(
    (wall) => wall[4] === build,
  );
const forGm = (scene) => reliefOf(siteOf(scene, boundsOf(scene), scene.walls));

function fromCell(scene, cell) {
  const creatures = [{ id: 'me', cell, size: 'medium' }];
  const byDay = { ...scene, settings: { ...scene.settings, ambient: 'bright' }, lights: [], zones: [], creatures };
  return litFrame(playerView(new Simulation(byDay), ['me']), boundsOf(scene), 30).lighting.relief;
}

/** Its box starts at 3,3. */
const roomOf = (width, height, isOpen) =>
  sceneOf({
    terrain: Array.from({ length: height + 6 }, (_, y) =>
      Array.from({ length: width + 6 }, (_cell, x) => (isOpen(x, y) ? '.' : '#')).join(''),
    ),
  });

function byTool(width, height) {
  const runs = ellipseRuns({ minX: 3, minY: 3, maxX: 3 + width, maxY: 3 + height });
  return (x, y) => runs.some(([row, x0, x1]) => row === y && x0 <= x && x < x1);
}

const SIDES = Array.from({ length: 26 }, (_, i) => i + 5);
const spreadOf = (arcs, centre) => {
  const radii = arcs.map(([x, y]) => Math.hypot(x - centre, y - centre));
  return Math.max(...radii) - Math.min(...radii);
};

test('a round room of any size is one true circle', () => {
  const wrong = SIDES.filter((side) => {
    const relief = forGm(roomOf(side, side, byTool(side, side)));
    return (
      wallsIn(relief, WALL_BUILD.stone).length > 0 || spreadOf(wallsIn(relief, WALL_BUILD.arc), 3 + side / 2) > 0.01
    );
  });
  expect(wrong).toEqual([]);
});

test('a round room is round where it touches the edge of the map, which stays without a wall elsewhere', () => {
  const relief = forGm(sceneOf({ terrain: ['#...##..', '.....#..', '.....#..', '.....#..', '#...##..'] }));
  expect(wallsIn(relief, WALL_BUILD.arc).length).toBeGreaterThan(20);
  expect(wallsIn(relief, WALL_BUILD.stone)).toEqual([[6, 0, 6, 5, WALL_BUILD.stone]]);
});

test('an oval room has no straight wall', () => {
  const sizes = SIDES.flatMap((width) => [7, 10, 15].map((height) => [width, height] as const));
  const wrong = sizes.filter((size) => wallsIn(forGm(roomOf(...size, byTool(...size))), WALL_BUILD.stone).length > 0);
  expect(wrong).toEqual([]);
});

test('an oval room stays one with a doorway on either side', () => {
  const wrong = SIDES.filter((height) => {
    const [middle, isInRoom] = [3 + (height >> 1), byTool(9, height)];
    const arcs = wallsIn(forGm(roomOf(9, height, (x, y) => isInRoom(x, y) || y === middle)), WALL_BUILD.arc);
    return arcs.length < 1.5 * ((Math.PI * (9 + height)) / 2 - 4);
  });
  expect(wrong).toEqual([]);
});

test('a round room stays round with four doorways, and for a player who looks in at one', () => {
  const wrong = SIDES.filter((side) => {
    const [middle, isInRoom] = [3 + (side >> 1), byTool(side, side)];
    const scene = roomOf(side, side, (x, y) => isInRoom(x, y) || x === middle || y === middle);
    const [all, seen] = [forGm(scene), fromCell(scene, [2, middle])].map((relief) => wallsIn(relief, WALL_BUILD.arc));
    const isShort = all.length < 1.5 * (Math.PI * side - 6) || (side > 7 && seen.length < 0.3 * all.length);
    return isShort || spreadOf([...all, ...seen], 3 + side / 2) > 0.7;
  });
  expect(wrong).toEqual([]);
});

/** What a character with a torch is shown in the dark. */
function byTorch(scene, cell) {
  const { creatures, lights } = sceneOf({
    terrain: ['.'],
    creatures: [{ id: 'me', cell: [0, 0] }],
    lights: [{ source: 'torch', carriedBy: 'me' }],
  });
  const simulation = new Simulation({ ...scene, lights, creatures: [{ ...creatures[0], cell }] });
  return litFrame(playerView(simulation, ['me']), boundsOf(scene), 30).lighting.relief;
}

test('a large round room is round by the light of a torch at its wall, from where most steps face away', () => {
  // In a larger one the torch may show a single step to each side, as a square room's alcove has.
  const wrong = SIDES.filter((side) => side <= 28).filter((side) => {
    const relief = byTorch(roomOf(side, side, byTool(side, side)), [3, 3 + (side >> 1)]);
    const arcs = wallsIn(relief, WALL_BUILD.arc);
    return arcs.length < 15 || spreadOf(arcs, 3 + side / 2) > 0.5 || wallsIn(relief, WALL_BUILD.stone).length > 0;
  });
  expect(wrong).toEqual([]);
});

test('niches do not make a room round', () => {
  const scene = sceneOf({
    terrain: ['########', '#.....##', '#......#', '#.....##', '###.####', '########'],
  });
  const cells = cellsOf(scene).filter((cell) => isFloor(scene, ...cell));
  const reliefs = [forGm(scene), ...cells.map((cell) => byTorch(scene, cell))];
  expect(reliefs.flatMap((relief) => wallsIn(relief, WALL_BUILD.arc))).toEqual([]);
});

test('no other room is rounded, from wherever it is seen', () => {
  const starter = parseScene(JSON.parse(readFileSync('assets/examples/starter.torchlit.json', 'utf8')));
  const isInShrine = ([x, y]) => Math.hypot(x - 30.5, y - 6.5) < 5;
  const scenes = [starter, ...[1, 2].map((seed) => generateScene('dungeon', { size: 32, seed }))];
  const wrong = scenes.flatMap((scene, index) => {
    const cells = cellsOf(scene).filter((cell, i) => i % 5 === 0 && isFloor(scene, ...cell));
    const strays = (relief) => wallsIn(relief, WALL_BUILD.arc).some((arc) => scene !== starter || !isInShrine(arc));
    return [null, ...cells]
      .filter((cell) => strays(cell ? fromCell(scene, cell) : forGm(scene)))
      .map((cell) => `${index}: ${String(cell)}`);
  });
  expect(wrong).toEqual([]);
  expect(wallsIn(forGm(starter), WALL_BUILD.arc).length).toBeGreaterThan(35);
});
