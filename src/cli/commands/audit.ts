import { auditScene } from '../../analysis/index.ts';
import { coordinatesOf, counted } from '../../scene/index.ts';
import type { SimulationOptions } from '../options.ts';
import { watching } from '../progress.ts';
import { simulate } from '../simulate.ts';
import { printJson, printLines } from '../terminal.ts';

export async function audit(file: string, options: SimulationOptions & { strict?: true; all?: true }): Promise<void> {
  const { scene } = await simulate(file, options);
  const findings = await watching('Auditing', (onProgress) => auditScene(scene, { all: options.all, onProgress }));
  if (options.strict && findings.length > 0) process.exitCode = 1;
  if (options.json)
    return printJson({ findings: findings.map(({ kind, at, message, alsoAt }) => ({ kind, at, message, alsoAt })) });
  if (findings.length === 0) return printLines(['No findings.']);
  const lines = findings.map(
    ({ kind, at, message }) => `${kind.padEnd(17)} ${coordinatesOf(at).padEnd(13)} ${message}`,
  );
  return printLines([...lines, '', `${counted(findings.length, 'finding')}.`]);
}
