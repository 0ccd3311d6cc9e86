import { formatDuration } from '../rules/index.ts';
import { inFull } from '../scene/index.ts';
import { advanceClock, parseDuration, Simulation } from '../simulation/index.ts';
import { concerning } from './files.ts';
import { noteImport, openInput } from './open.ts';
import type { SimulationOptions } from './options.ts';
import { note } from './terminal.ts';

const EVENTS_TOLD = 5;

function letTimePass(simulation: Simulation, seconds: number): void {
  const { edit, events } = advanceClock(simulation, seconds);
  simulation.apply(edit);
  for (const { id, after, message } of events.slice(0, EVENTS_TOLD)) {
    const at = simulation.scene.lights.find((light) => light.id === id)?.at;
    note(`After ${formatDuration(after)}: ${message} (${id}${at ? ` in cell ${at.map(Math.floor).join()}` : ''})`);
  }
  if (events.length > EVENTS_TOLD) note(`And ${inFull(events.length - EVENTS_TOLD)} more.`);
}

/** The scene in a file, under the ruleset and at the game time that the options ask for. */
export async function simulate(file: string, options: SimulationOptions): Promise<Simulation> {
  const { rules, after = '0s' } = options;
  const seconds = await concerning('--after', () => parseDuration(after));
  const input = await openInput(file, options);
  const simulation = new Simulation(input.scene);
  if (rules !== undefined) await concerning('--rules', () => simulation.apply({ type: 'configure', set: { rules } }));
  noteImport(input);
  // After the ruleset, which decides how long each light burns.
  letTimePass(simulation, seconds);
  return simulation;
}
