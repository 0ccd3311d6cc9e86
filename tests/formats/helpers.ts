import { readFileSync } from 'node:fs';
import { openFile, parseScene } from '../../src/formats/index.ts';

export const sample = (name) => new Uint8Array(readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url)));
export const sampleText = (name) => new TextDecoder().decode(sample(name));
export const sampleJson = (name) => JSON.parse(sampleText(name));

export const openText = (text, options = {}) => openFile(new TextEncoder().encode(text), options);
export const openJson = (json, options = {}) => openText(JSON.stringify(json), options);

export const sceneWith = (fields) => parseScene({ format: 'torchlit', version: 1, ...fields });
