import { expect, test } from 'vitest';
import { GLOW, Glows } from '../../src/render/cells/index.ts';
import { rulesetOf } from '../../src/rules/index.ts';
import { RULESET_IDS } from '../support/random-scene.ts';

const TINTS = [0xffffff, 0xffb347, 0x0000ff, 0xff0000, 0x00ff00, 0x101030, 0x000000];

test.each(RULESET_IDS)('under %s a level has one brightness in any colour, and a better level is brighter', (id) => {
  const scale = rulesetOf(id).light;
  const glows = new Glows(scale);
  let darker = -Infinity;
  for (const value of scale.legend) {
    const lumas = TINTS.map((tint) => {
      const texel = new Uint8Array(4);
      glows.write(texel, 0, value, tint, GLOW.colour);
      return 0.299 * texel[0] + 0.587 * texel[1] + 0.114 * texel[2];
    });
    expect(Math.max(...lumas) - Math.min(...lumas)).toBeLessThan(1.5);
    expect(Math.min(...lumas)).toBeGreaterThan(darker + 15);
    darker = Math.max(...lumas);
  }
});
