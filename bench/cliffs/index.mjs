// No cliffs: a job's cost for each cell that it touches must not grow with the map.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { encode } from 'fast-png';
import { LIMITS, openFile, parseScene, writeScene } from 'torchlit';
import { announce, figure } from '../output.mjs';
import { steadyTime } from '../timing.mjs';
import { random } from '../workloads.mjs';
import { timeJobs } from './jobs.mjs';
import { AT_THE_LIMITS, PLAY } from './scenes.mjs';

const [SMALL, FULL] = [1 / 2, 1];
const HEAD = ['', 'job', 'cells touched', 'ms', 'ns a cell, small', 'ns a cell, full', 'growth'];

/** A map without lights is given a torch for every so many cells of floor. */
const FLOOR_PER_TORCH = 100;

const perCell = ({ time, cells }) => (time * 1e6) / cells;

function compareSizes(name, job, small, full) {
  // A small map fits in the processor's cache. No large one can be held to a cost below that of its memory alone.
  const growth = perCell(full) / Math.max(perCell(small), perCell({ ...full, time: full.bare ?? 0 }));
  const figures = [full.cells, full.time, perCell(small), perCell(full)].map(figure);
  return { name: `${name}, ${job}`, growth, row: [name, job, ...figures, `${growth.toFixed(2)}×`] };
}

function timeAtBothSizes(title, makers, seed, more = []) {
  const faults = [];
  const lines = Object.entries(makers).flatMap(([name, make]) => {
    announce(name);
    // The first turn lets the compiler meet this kind of scene, or the small size would have the faster code.
    const [, full, small] = [SMALL, FULL, SMALL].map((scale) => {
      const next = random(seed);
      const timed = timeJobs(parseScene(make(scale, next)), next, make.edit);
      faults.push(...timed.faults.map((fault) => `${name}: ${fault}`));
      return timed.jobs;
    });
    return Object.keys(full).map((job) => compareSizes(name, job, small[job], full[job]));
  });
  lines.push(...more);
  return { growths: lines, tables: [{ title, head: HEAD, rows: lines.map(({ row }) => row) }], faults };
}

export const timePlay = ({ seed }) => timeAtBothSizes('Real play', PLAY, seed);

/** The largest map, with a picture that fills the file to its limit. Its "cells" are the file's bytes. */
function timeOpening(scale) {
  const side = LIMITS.side * scale;
  const scene = parseScene({ format: 'torchlit', version: 1, grid: { width: side, height: side } });
  const spare = LIMITS.fileBytes * scale ** 2 - scene.terrain.length;
  // Base64 takes four bytes for three, and a hundredth is left for the frames around them.
  const pixels = Math.floor(Math.sqrt(spare * 0.74));
  const picture = encode(
    { width: pixels, height: pixels, channels: 1, data: new Uint8Array(pixels ** 2) },
    { zlib: { level: 0 } },
  );
  scene.terrain[0] = 1;
  const bytes = writeScene({ ...scene, picture: { type: 'png', bytes: picture, rect: [0, 0, side, side] } });
  return { time: steadyTime(() => openFile(bytes)), cells: bytes.length };
}

export function timeLimits({ seed }) {
  const opening = compareSizes('a file of 256 MiB', 'open', timeOpening(SMALL), timeOpening(FULL));
  return timeAtBothSizes('At the limits', AT_THE_LIMITS, seed, [opening]);
}

/** A map with a viewer, and with torches if it has no light of its own. */
function furnished(scene, next) {
  const { width } = scene.settings.grid;
  const floor = [...scene.terrain.keys()].filter((cell) => !scene.terrain[cell]);
  const anyCell = () => {
    const cell = floor[Math.floor(next() * floor.length)];
    return [cell % width, Math.floor(cell / width)];
  };
  const torches = Array.from({ length: Math.ceil(floor.length / FLOOR_PER_TORCH) }, (_, index) => ({
    id: `bench-torch-${index}`,
    source: 'torch',
    at: anyCell().map((value) => value + 0.5),
  }));
  const viewer = { id: 'bench-viewer', cell: anyCell(), size: 'medium', senses: { darkvision: 60 } };
  return {
    ...scene,
    lights: scene.lights.length > 0 ? scene.lights : torches,
    creatures: [viewer, ...scene.creatures],
  };
}

/** Maps from files come in one size, so they have costs but no growth. */
export function timeFiles({ seed, map: paths }) {
  const faults = [];
  const rows = paths.flatMap((path) => {
    const [name, next] = [basename(path), random(seed)];
    announce(name);
    const timed = timeJobs(furnished(openFile(readFileSync(path), { name }).scene, next), next);
    faults.push(...timed.faults.map((fault) => `${name}: ${fault}`));
    return Object.entries(timed.jobs).map(([job, cost]) => [
      name,
      job,
      ...[cost.cells, cost.time, perCell(cost)].map(figure),
    ]);
  });
  return { tables: [{ title: 'Maps from files', head: [...HEAD.slice(0, 4), 'ns a cell'], rows }], faults };
}
