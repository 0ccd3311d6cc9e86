import { expect, test } from 'vitest';
import { cellsApart } from '../../src/geometry/index.ts';
import { siteOf } from '../../src/render/cells/gm-site.ts';
import { litFrame, reliefOf, shapeOfSeen, shareByCells } from '../../src/render/cells/index.ts';
import { addOutline } from '../../src/render/cells/sight-meshes.ts';
import { Glides } from '../../src/render/marks/glides.ts';
import { boundsOf, isSolid } from '../../src/scene/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { playerView } from '../../src/table/index.ts';
import { isClear } from '../support/oracle.mjs';
import { randomFrom, seeds } from '../support/random.ts';
import { cellsOf, randomMap, randomPoint } from '../support/random-map.ts';
import { distanceToRing, isInside } from '../table/polygons.ts';
import { sceneOf } from '../table/table.ts';

const EVERYWHERE = { minX: -32, minY: -32, maxX: 64, maxY: 64 };

function holds({ at, edges }, [x, y]) {
  for (let i = 0; i < edges.length; i += 4) {
    if (isInside([0, 0, ...edges.slice(i, i + 4)], [x - at[0], y - at[1]])) return true;
  }
  return false;
}

/** Random maps by day, with a viewer and one light, which may be a cone. */
const stages = () =>
  seeds(150).flatMap((seed) => {
    const random = randomFrom(seed);
    const scene = randomMap(random, { side: 16, walls: 14, rare: random.chance(0.3) });
    const floor = cellsOf(scene).filter((cell) => !isSolid(scene, ...cell));
    if (floor.length < 20) return [];
    scene.settings = { ...scene.settings, rules: '5e', ambient: 'dim' };
    scene.creatures = [{ id: 'me', cell: random.pick(floor), size: 'medium' }];
    const cone = random.maybe(0.3, { cone: { direction: random.int(0, 359), angle: random.int(40, 300) } });
    scene.lights = [{ id: 'light', source: 'torch', at: randomPoint(random, scene.settings.grid, 0), ...cone }];
    return { seed, random, scene, simulation: new Simulation(scene) };
  });

/** What the plain line test says of a point and of all close around it, or undefined at an edge. */
function isLit(scene, point) {
  const [{ at, cone }] = scene.lights;
  const answers = [-0.125, 0, 0.125].flatMap((dx) =>
    [-0.125, 0, 0.125].map((dy) => {
      const [x, y] = [point[0] + dx, point[1] + dy];
      const ahead = cone && Math.cos(Math.atan2(y - at[1], x - at[0]) - (cone.direction * Math.PI) / 180);
      return (!cone || ahead >= Math.cos((cone.angle * Math.PI) / 360)) && isClear(scene, at, [x, y], 'light');
    }),
  );
  return answers.every((answer) => answer === answers[0]) ? answers[0] : undefined;
}

test("a light's shape holds what the line test reaches, and on seen ground so does the one that a player is sent", () => {
  const wrong = [];
  const tally = { gm: [0, 0], player: [0, 0] };
  for (const { seed, random, scene, simulation } of stages()) {
    const view = playerView(simulation, ['me']);
    const [emitter] = simulation.shiningOn(boundsOf(scene));
    const { width, height, distance, feetPerCell } = scene.settings.grid;
    for (let i = 0; emitter && i < 60; i++) {
      const point = [width, height].map((side) => (2 * random.int(0, side * 128 - 1) + 1) / 256);
      const lit = isLit(scene, point);
      const cells = cellsApart(distance, point[0] - emitter.at[0], point[1] - emitter.at[1]);
      if (lit === undefined || cells > Math.min(12, 40 / feetPerCell - 1)) continue;
      tally.gm[Number(lit)]++;
      if (holds(simulation.shapeOf(emitter), point) !== lit) wrong.push({ seed, point, lit });
      const isSeen = view.outlines.some((ring) => isInside(ring, point) && distanceToRing(ring, point) > 0.1);
      if (!isSeen || view.lights.length === 0) continue;
      tally.player[Number(lit)]++;
      if (holds(shapeOfSeen(view.lights[0]), point) !== lit) wrong.push({ seed, point, lit, isSeen });
    }
  }
  expect(wrong).toEqual([]);
  expect(Math.min(...tally.gm, ...tally.player)).toBeGreaterThan(80);
});

test('under Pathfinder, a shape holds the cells that the light map lights, and none in the shadow of darkness', () => {
  const wrong = [];
  const tally = { lit: 0, shadowed: 0 };
  for (const { seed, random, scene } of stages()) {
    scene.settings = { ...scene.settings, rules: 'pf2e', ambient: 'darkest' };
    const simulation = new Simulation(scene);
    const before = simulation.light().data.slice();
    // Asked for first, so that a shape which is kept too long shows.
    for (const emitter of simulation.shiningOn(boundsOf(scene))) simulation.shapeOf(emitter);
    const rects = random.some(2, 2, () => [...random.pick(cellsOf(scene)), random.int(1, 3), random.int(1, 3)]);
    for (const rect of rects) simulation.apply({ type: 'add', part: 'zones', item: { kind: 'darkness', rect } });
    const [[emitter], { data, width }, { worst }] = [
      simulation.shiningOn(boundsOf(scene)),
      simulation.light(),
      simulation.rules.light,
    ];
    const isNearDarkness = ([x, y]) =>
      rects.some(([left, top, w, h]) => x >= left - 1 && x <= left + w && y >= top - 1 && y <= top + h);
    for (const [x, y] of emitter ? cellsOf(scene).filter((cell) => !isNearDarkness(cell)) : []) {
      const held = [
        [0.47, 0.51],
        [0.53, 0.49],
        [0.49, 0.47],
        [0.51, 0.53],
      ].map(([dx, dy]) => holds(simulation.shapeOf(emitter), [x + dx, y + dy]));
      if (before[y * width + x] === worst || new Set(held).size > 1 || !isLit(scene, [x + 0.5, y + 0.5])) continue;
      tally[held[0] ? 'lit' : 'shadowed']++;
      if (held[0] !== (data[y * width + x] !== worst)) wrong.push({ seed, x, y });
    }
  }
  expect(wrong).toEqual([]);
  expect(Math.min(tally.lit, tally.shadowed)).toBeGreaterThan(80);
});

const areaOf = (ring) =>
  ring.reduce(
    (sum, x, i) => (i % 2 ? sum : sum + x * ring[(i + 3) % ring.length] - ring[(i + 2) % ring.length] * ring[i + 1]),
    0,
  ) / 2;

test("the triangles of a view's outline cover just that", () => {
  const rings = stages().flatMap(({ simulation }) => playerView(simulation, ['me']).outlines);
  expect(rings.length).toBeGreaterThan(200);
  for (const ring of rings) {
    const vertices = [];
    addOutline(vertices, ring);
    const areas = Array.from({ length: vertices.length / 6 }, (_, i) => areaOf(vertices.slice(6 * i, 6 * i + 6)));
    expect(areas.reduce((sum, area) => sum + Math.abs(area), 0)).toBeCloseTo(areaOf(ring), 1);
  }
});

test('shapes give way to the light map by degrees, as they grow many or lie thick', () => {
  const [region, small] = [EVERYWHERE, { minX: 0, minY: 0, maxX: 4, maxY: 4 }];
  for (const [box, most] of [
    [small, 260],
    [region, 30],
  ] as const) {
    const shares = Array.from({ length: most }, (_, count) => shareByCells(Array(count).fill(box), region));
    expect([shares[10], shares.at(-1)]).toEqual([0, 1]);
    expect(Math.max(...shares.slice(1).map((share, i) => share - shares[i]))).toBeLessThan(0.15);
  }
});

const reliefIn = (scene) => reliefOf(siteOf(scene, boundsOf(scene), scene.walls));

test.each(['masonry', 'rough', 'trees'])('among %s, a shut secret door has the walls that rock would have', (rock) => {
  const terrain = (gap) => ['#######', '#.....#', '#.....#', `###${gap}###`, '###.###', '##...##', '#######'];
  const me = { id: 'me', cell: [2, 1] };
  const door = { kind: 'secret-door', from: [3, 3], to: [4, 3] };
  const [withDoor, without] = [{ terrain: terrain('.'), walls: [door] }, { terrain: terrain('#') }].map((fields) =>
    sceneOf({ ...fields, rock, ambient: 'dim', creatures: [me], lights: [{ at: [4.5, 1.5] }] }),
  );
  expect(reliefIn(withDoor).walls).toEqual(reliefIn(without).walls);
  const frameOf = (scene) => litFrame(playerView(new Simulation(scene), ['me']), EVERYWHERE, 30);
  expect(JSON.stringify(frameOf(withDoor)) === JSON.stringify(frameOf(without))).toBe(true);
});

test('a token glides to the next cell, and neither its twin nor one that is put down far off does', () => {
  const orc = (x) => ({ cell: [x, 0], size: 'medium', name: null, color: null, portrait: null, face: 'orc' });
  const glides = new Glides();
  const placesAt = (seconds) => glides.advance(seconds) && glides.tokens.map(({ cell }) => cell[0]);
  glides.follow([orc(0), orc(2), orc(9)], 10);
  glides.follow([orc(1), orc(2), orc(20)], 11);
  const [walker, ...others] = placesAt(11.05);
  expect([walker > 0 && walker < 1, others, glides.areUnderWay]).toEqual([true, [2, 20], true]);
  expect([placesAt(12), glides.areUnderWay]).toEqual([[1, 2, 20], false]);
  glides.follow([orc(0)], null);
  expect(placesAt(null)).toEqual([0]);
});
