import { parseScene } from '../../src/formats/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { solidAt } from './oracle.mjs';
import { draw } from './random-map.ts';

export const simulate = (fields) => new Simulation(parseScene({ format: 'torchlit', version: 1, ...fields }));

/** A value for each floor cell, and `#` for rock, as rows of text. */
export const drawFloor = (scene, valueAt) => draw(scene, (x, y) => (solidAt(scene, x, y) ? '#' : valueAt(x, y)));

export const drawMap = (scene, { data, width }) => drawFloor(scene, (x, y) => data[y * width + x]);
