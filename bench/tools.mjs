// Times the designer's tools on 256 × 256 maps, against the cold time of `dungeon` in the same run.
import { auditScene, autolight, compareRulesets, findPath, generateScene, parseScene, Simulation } from 'torchlit';
import { bestTimes } from './timing.mjs';
import { workloads } from './workloads.mjs';

const SIZE = 256;
const STYLES = ['dungeon', 'cave', 'forest'];
const WARM_UPS = 2;
/** In cold times. */
const limitOf = (name) => (name === 'autolight' ? 100 : 10);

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

const dungeon = parseScene(workloads.dungeon());
const printRow = (name, ...cells) => console.log(name.padEnd(22) + cells.map((cell) => cell.padStart(16)).join(''));

printRow('', 'ms', 'dungeon, ms', 'ratio', 'target');
for (const style of STYLES) {
  for (const [name, [work, isRight]] of Object.entries(toolsFor(style))) {
    const [time, cold] = bestTimes([work, () => new Simulation(dungeon).light()], WARM_UPS);
    const limit = limitOf(name);
    const verdict = !isRight(work()) ? 'WRONG' : time <= limit * cold ? 'met' : 'MISSED';
    printRow(
      `${name}, ${style}`,
      time.toFixed(1),
      cold.toFixed(1),
      `${(time / cold).toFixed(1)}×`,
      `≤ ${limit}× ${verdict}`,
    );
    if (verdict !== 'met') process.exitCode = 1;
  }
}
