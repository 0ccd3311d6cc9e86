// Times the designer's tools on 256 × 256 maps, against the cold time of `dungeon` in the same run.
import { auditScene, autolight, compareRulesets, findPath, generateScene, parseScene, Simulation } from 'torchlit';
import { figure } from './output.mjs';
import { bestTimes } from './timing.mjs';
import { workloads } from './workloads.mjs';

const SIZE = 256;
const STYLES = ['dungeon', 'cave', 'forest'];
const WARM_UPS = 2;

/** Each tool's work, and a test of its answer. */
function toolsFor(style) {
  const scene = generateScene(style, { size: SIZE });
  const unlit = { ...scene, lights: [], settings: { ...scene.settings, ambient: 'darkest' } };
  const last = scene.terrain.lastIndexOf(0);
  const ends = { from: scene.creatures[0].cell, to: [last % SIZE, Math.floor(last / SIZE)] };
  const isWhole = ({ shares }) => Math.abs(Object.values(shares).reduce((sum, share) => sum + share) - 1) < 1e-9;
  return {
    compare: [() => compareRulesets(scene), ({ rulesets }) => Object.values(rulesets).every(isWhole)],
    audit: [() => auditScene(scene), (findings) => findings.length === 0],
    path: [() => findPath(scene, { ...ends, openDoors: true }), (route) => route?.cells.length > SIZE / 2],
    generate: [() => generateScene(style, { size: SIZE }), ({ lights }) => lights.length > 1],
    autolight: [() => autolight(unlit), ({ met }) => met],
  };
}

export function timeTools({ seed }) {
  const dungeon = parseScene(workloads.dungeon(seed));
  const faults = [];
  const ratios = STYLES.map((style) =>
    Object.entries(toolsFor(style)).map(([name, [work, isRight]]) => {
      const [time, cold] = bestTimes([work, () => new Simulation(dungeon).light()], WARM_UPS);
      if (!isRight(work())) faults.push(`${name} on a ${style}`);
      return [name, time / cold];
    }),
  );
  const head = ['times the cold dungeon', ...ratios[0].map(([name]) => name)];
  const rows = STYLES.map((style, index) => [style, ...ratios[index].map(([, ratio]) => figure(ratio))]);
  return { faults, ratios: ratios.flat(), tables: [{ title: "The designer's tools", head, rows }] };
}
