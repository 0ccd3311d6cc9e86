import { readFileSync } from 'node:fs';
import { openFile, parseScene } from '../../src/formats/index.ts';
import { Simulation } from '../../src/simulation/index.ts';

export const sample = (name) => new Uint8Array(readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url)));
export const sampleText = (name) => new TextDecoder().decode(sample(name));
export const sampleJson = (name) => JSON.parse(sampleText(name));

export const openText = (text, options = {}) => openFile(new TextEncoder().encode(text), options);
export const openJson = (json, options = {}) => openText(JSON.stringify(json), options);

export const sceneWith = (fields) => parseScene({ format: 'torchlit', version: 1, ...fields });

export const MAPS = [
  'cellar.torchlit.json',
  'rooms.dd2vtt',
  'crypt.foundry.json',
  'tower.watabou.json',
  'vault.donjon.json',
  'vault.donjon.tsv',
  'hall.tmj',
  'field.map',
  'cave.txt',
];

function rowsOf({ settings: { grid } }, mark) {
  const cells = Array.from({ length: grid.width * grid.height }, (_, cell) => mark(cell));
  return Array.from({ length: grid.height }, (_, y) => cells.slice(y * grid.width, (y + 1) * grid.width).join(''));
}

export const terrainRows = (scene) => rowsOf(scene, (cell) => (scene.terrain[cell] ? '#' : '.'));

/** The light map as a picture, with "#" wherever `rock` has a solid cell. */
export function lightRows(scene, rock = scene) {
  const { data } = new Simulation(scene).light();
  return rowsOf(scene, (cell) => (rock.terrain[cell] ? '#' : data[cell]));
}

export const withoutIds = (items) => items.map(({ id: _id, ...fields }) => fields);

/** The scene after the GM has pressed the button with this label. */
export function flipped({ scene, guesses }, label) {
  const simulation = new Simulation(scene);
  simulation.apply(guesses.find((guess) => guess.label === label).edit);
  return simulation.scene;
}

export const xy = ([x, y]) => ({ x, y });

export const openUvtt = (fields, size = [6, 4]) => openJson({ resolution: { map_size: xy(size) }, ...fields });
