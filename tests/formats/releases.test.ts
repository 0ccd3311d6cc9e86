// Users keep the files that each release wrote. Never change a release's fixtures: add the next release's.
import { expect, test } from 'vitest';
import { openFile, writeScene } from '../../src/formats/index.ts';
import { Simulation } from '../../src/simulation/index.ts';

const files = import.meta.glob('../fixtures/releases/*/*.torchlit.json', {
  eager: true,
  query: '?raw',
  import: 'default',
});

test.each(Object.entries(files))('%s opens whole, and can be lit', (_, text) => {
  const { scene, notes } = openFile(new TextEncoder().encode(text));
  const written = JSON.parse(new TextDecoder().decode(writeScene(scene)));
  expect({ written, notes }).toEqual({ written: { ...JSON.parse(text), version: expect.any(Number) }, notes: [] });
  expect(new Set(new Simulation(scene).light().data).size).toBeGreaterThan(1);
});
