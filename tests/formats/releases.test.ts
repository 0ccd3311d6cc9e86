// Users keep the files that each release wrote. Never change a release's fixtures: add the next release's.
import { expect, test } from 'vitest';
import { openFile, openPack, writeCampaign, writeScene } from '../../src/formats/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { simulate } from '../support/maps.ts';

const files = import.meta.glob('../fixtures/releases/*/*.torchlit.json', {
  eager: true,
  query: '?raw',
  import: 'default',
});

const packs = import.meta.glob('../fixtures/releases/*/*.pack.json', { eager: true, query: '?raw', import: 'default' });

test.each(Object.entries(files))('%s opens whole, and can be lit', (_, text) => {
  const { scene, campaign, notes } = openFile(new TextEncoder().encode(text));
  const written = JSON.parse(new TextDecoder().decode(campaign ? writeCampaign(campaign) : writeScene(scene)));
  expect({ written, notes }).toEqual({ written: { ...JSON.parse(text), version: expect.any(Number) }, notes: [] });
  for (const map of campaign?.maps ?? [{ scene }])
    expect(new Set(new Simulation(map.scene).light().data).size).toBeGreaterThan(1);
});

test.each(Object.entries(packs))('%s opens whole, and can be played by', (_, text) => {
  const [settings, pack] = [openPack(new TextEncoder().encode(text)), JSON.parse(text)];
  expect(settings).toEqual({ rules: pack.id, packs: [pack] });
  const simulation = simulate({ ...settings, terrain: ['.'.repeat(20)], lights: [{ at: [0.5, 0.5] }] });
  const names = Array.from(new Set(simulation.light().data), (value) => simulation.rules.light.label(value));
  expect(names.reverse()).toEqual(pack.light.levels.map(({ name }) => name));
});
