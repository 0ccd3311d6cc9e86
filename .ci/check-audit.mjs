// The audit must stay quiet enough to be read on every real map in ../shared/maps.
import { readFileSync } from 'node:fs';
import { auditScene, openFile } from '../dist/index.js';

const MAPS = new URL('../../shared/maps/', import.meta.url);
const MOST_FINDINGS = 20;

const files = Object.keys(JSON.parse(readFileSync(new URL('facts.json', MAPS), 'utf8')));
const faults = files.flatMap((name) => {
  const findings = auditScene(openFile(readFileSync(new URL(name, MAPS)), { name }).scene);
  if (findings.some(({ kind }) => kind === 'gap')) return `${name} has a gap that its import should have closed`;
  return findings.length > MOST_FINDINGS ? `${name} has ${findings.length} findings` : [];
});
for (const fault of faults) console.log(`FAIL ${fault}`);
console.log(`${files.length - faults.length} passed, ${faults.length} failed`);
process.exitCode = faults.length > 0 ? 1 : 0;
