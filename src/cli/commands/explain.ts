import type { Point } from '../../scene/index.ts';
import type { SimulationOptions } from '../options.ts';
import { simulate } from '../simulate.ts';
import { printJson, printLines } from '../terminal.ts';

export async function explain(file: string, options: SimulationOptions & { cell: Point; as?: string }): Promise<void> {
  const simulation = await simulate(file, options);
  const { light, sight, reasons } = simulation.explain(options.cell, options.as);
  if (options.json) return printJson({ light, sight, reasons });

  const { rules } = simulation;
  return printLines([
    `Cell ${options.cell.join(',')} (${rules.name})`,
    ...(light === null ? [] : [`Light: ${rules.light.label(light)}`]),
    ...(sight === null ? [] : [`Sight: ${rules.sight.label(sight)}`]),
    '',
    ...reasons,
  ]);
}
