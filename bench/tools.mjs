// Times the designer's tools on 256 × 256 maps, against the cold time of `dungeon` in the same run.
import { auditScene, autolight, compareRulesets, findPath, generateScene, parseScene, Simulation } from 'torchlit';
import { figure } from './output.mjs';
import { bestTimes } from './timing.mjs';
import { workloads } from './workloads.mjs';

const SIZE = 256;
const STYLES = ['dungeon', 'cave', 'forest'];
const TOOLS = ['compare', 'audit', 'path', 'generate', 'autolight'];
const WARM_UPS = 2;

/** Each tool's work, and a test of its answer. `kinds` are the kinds of finding that the map is known to have. */
function toolsFor(scene, kinds = []) {
  const unlit = { ...scene, lights: [], settings: { ...scene.settings, ambient: 'darkest' } };
  const last = scene.terrain.lastIndexOf(0);
  const [from, to] = [scene.creatures[0].cell, [last % SIZE, Math.floor(last / SIZE)]];
  const steps = Math.max(to[0] - from[0], to[1] - from[1]);
  const isWhole = ({ shares }) => Math.abs(Object.values(shares).reduce((sum, share) => sum + share) - 1) < 1e-9;
  return {
    compare: [() => compareRulesets(scene), ({ rulesets }) => Object.values(rulesets).every(isWhole)],
    audit: [
      () => auditScene(scene),
      (findings) => [...new Set(findings.map(({ kind }) => kind))].join() === kinds.join(),
    ],
    path: [() => findPath(scene, { from, to, openDoors: true }), (route) => route?.cells.length > steps],
    autolight: [() => autolight(unlit), ({ met }) => met],
  };
}

function generated(style) {
  const generate = () => generateScene(style, { size: SIZE });
  return { ...toolsFor(generate()), generate: [generate, ({ lights }) => lights.length > 1] };
}

export function timeTools({ seed }) {
  const dungeon = parseScene(workloads.dungeon(seed));
  const maps = [
    ...STYLES.map((style) => ({ map: `generated ${style}`, tools: generated(style) })),
    { map: '`cave`, of 20,000 walls', tools: toolsFor(parseScene(workloads.cave(seed)), ['redundant-light']) },
  ];
  const [faults, ratios] = [[], []];
  const rows = maps.map(({ map, tools }) => [
    map,
    ...TOOLS.map((name) => {
      if (!tools[name]) return '';
      const [work, isRight] = tools[name];
      const [time, cold] = bestTimes([work, () => new Simulation(dungeon).light()], WARM_UPS);
      if (!isRight(work())) faults.push(`${name} on the ${map}`);
      ratios.push([name, time / cold]);
      return figure(time / cold);
    }),
  ]);
  return {
    faults,
    ratios,
    tables: [{ title: "The designer's tools", head: ['times the cold dungeon', ...TOOLS], rows }],
  };
}
