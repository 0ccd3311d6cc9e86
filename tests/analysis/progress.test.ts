import { expect, test } from 'vitest';
import { auditScene, autolight, compareRulesets, findPath, generateScene } from '../../src/analysis/index.ts';

const scene = generateScene('forest', { size: 40 });

test.each([
  ['compare', (onProgress) => compareRulesets(scene, { onProgress })],
  ['audit', (onProgress) => auditScene(scene, { onProgress })],
  ['autolight', (onProgress) => autolight(scene, { onProgress })],
  [
    'path',
    (onProgress) =>
      findPath(scene, {
        from: scene.creatures[0].cell,
        to: scene.creatures[1].cell,
        guards: ['rogue', 'wizard'],
        onProgress,
      }),
  ],
  ['generate', (onProgress) => generateScene('cave', { onProgress })],
])('%s reports progress that only rises, and leaves its scene alone', (_, run) => {
  const before = structuredClone(scene);
  const shares: number[] = [];
  run((share) => shares.push(share));
  expect(new Set(shares).size).toBeGreaterThan(1);
  expect(shares).toEqual(shares.filter((share) => share >= 0 && share <= 1).sort((a, b) => a - b));
  expect(scene).toEqual(before);
});
