import { cpus } from 'node:os';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { parseScene, Simulation } from 'torchlit';
import { cellsNear, lightFaults } from './check.mjs';
import { timeEdits } from './edits.mjs';
import { falloffOf } from './falloff.mjs';
import { visibilityPolygon } from './peers/polygons.mjs';
import { mrpas, preciseShadowcasting, recursiveShadowcasting } from './peers/tiles.mjs';
import { TABLE_TARGETS, weighSteps } from './table.mjs';
import { meets, TARGETS } from './targets.mjs';
import { bestTimes, bytesInUse } from './timing.mjs';
import { random, workloads } from './workloads.mjs';

/** The fastest comes first. */
const TILE_PEERS = [
  ['rot-js, recursive', recursiveShadowcasting],
  ['mrpas', mrpas],
  ['rot-js, precise', preciseShadowcasting],
];
const WALL_PEERS = [['visibility-polygon', visibilityPolygon]];
const EDITED = ['dungeon', 'huge'];
const WARM_UPS = 2;
const SAMPLE = 2000;

const figure = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
const printTime = (label, time) => console.log(`  ${label.padEnd(20)}${figure(time).padStart(8)} ms`);

function timeCold(scene, quick) {
  const falloff = falloffOf(scene);
  const peers = (scene.walls.length > 0 ? WALL_PEERS : TILE_PEERS).slice(0, quick ? 1 : undefined);
  const jobs = [
    () => new Simulation(scene).light(),
    ...peers.map(
      ([, peer]) =>
        () =>
          peer(scene, falloff),
    ),
  ];
  const [cold, ...peerTimes] = bestTimes(jobs, WARM_UPS);
  printTime('Torchlit', cold);
  for (const [index, [name]] of peers.entries()) printTime(name, peerTimes[index]);
  return { cold, peer: Math.min(...peerTimes) };
}

async function measure(name, { seed, quick }) {
  console.log(name);
  const scene = parseScene(workloads[name](seed));
  const run = { ...timeCold(scene, quick), edits: {} };

  const next = random(seed);
  const before = await bytesInUse();
  const simulation = new Simulation(scene);
  const sample = cellsNear(
    scene,
    scene.lights.map(({ at }) => at),
    falloffOf(scene).reach * 2,
    SAMPLE,
    next,
  );
  const faults = lightFaults(scene, simulation.light(), sample);
  for (const [kind, edit] of Object.entries(EDITED.includes(name) ? timeEdits(simulation, next) : {})) {
    printTime(`Torchlit, ${kind}`, edit.time);
    run.edits[kind] = edit.time;
    faults.push(...edit.faults.map((fault) => `after ${kind}, ${fault}`));
  }
  // After the edits, so that every index and cache counts. Both scenes are read afterwards, which keeps them alive.
  const grown = (await bytesInUse()) - before;
  run.bytesPerCell = grown / Math.max(scene.terrain.length, simulation.scene.terrain.length);

  if (name === 'dungeon') run.sent = await weighSteps(scene, next);

  for (const fault of faults.slice(0, 5)) console.log(`  WRONG: ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
  return run;
}

function report(runs) {
  const printRow = (name, ...cells) => console.log(name.padEnd(36) + cells.map((cell) => cell.padStart(17)).join(''));
  console.log();
  printRow('', 'measured', 'first release', 'tuned');
  for (const target of [...TARGETS, ...TABLE_TARGETS]) {
    const value = target.measure(runs);
    if (!Number.isFinite(value)) continue;
    const { name, release, tuned, atLeast, unit } = target;
    const verdict = (goal) =>
      goal === undefined
        ? ''
        : `${atLeast ? '≥' : '≤'} ${goal}${unit} ${meets(target, value, goal) ? 'met   ' : 'MISSED'}`;
    printRow(name, figure(value) + unit, verdict(release), verdict(tuned));
    if (release !== undefined && !meets(target, value, release)) process.exitCode = 1;
  }
}

function parseSeed(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const command = new Command('npm run bench --')
  .description('Times Torchlit beside its peers. Fails on a wrong answer or a missed first-release target.')
  .addArgument(new Argument('[workloads...]', 'all, unless some are named').choices(Object.keys(workloads)))
  .option('--seed <number>', 'makes the scenes', parseSeed, 1)
  .option('--quick', 'leave out the slower peers')
  .parse();

const options = command.opts();
console.log(`Node ${process.version}, ${process.arch}, ${cpus().length} cores, seed ${options.seed}\n`);
const runs = {};
for (const name of command.args.length > 0 ? command.args : Object.keys(workloads)) {
  runs[name] = await measure(name, options);
}
report(runs);
