import { mentionOf, subjectOf } from '../../rules/index.ts';
import type { Creature } from '../../scene/index.ts';
import { checkMapOutput, outputMap } from '../map-output.ts';
import type { MapOptions } from '../options.ts';
import { lightWholeMap } from '../shared-light.ts';
import { simulate } from '../simulate.ts';

export async function sight(file: string, options: MapOptions & { as: string }): Promise<void> {
  await checkMapOutput(file, options);
  const simulation = await simulate(file, options);
  await lightWholeMap(simulation);
  const map = simulation.sight(options.as);
  const { creatures } = simulation.scene;
  const viewer = creatures.find(({ id }) => id === options.as) as Creature;
  const perceived = creatures.filter(({ id }) => map.creatures.has(id));
  const sensed = perceived.filter(({ id }) => map.creatures.get(id) === 'sensed');
  const seen = perceived.filter(({ id }) => map.creatures.get(id) !== 'sensed');

  const markers = [
    { symbol: '?', label: 'Sensed, not seen', points: sensed.map(({ cell }) => cell) },
    { symbol: '&', label: 'Seen creature', points: seen.map(({ cell }) => cell) },
    { symbol: '@', label: subjectOf(viewer), points: [viewer.cell] },
  ];
  const sightings = [
    ...seen.map((other) => {
      const label = simulation.rules.sight.label(map.creatures.get(other.id) as number);
      return `  ${subjectOf(other)} at ${other.cell.join(',')}: ${label}`;
    }),
    ...sensed.map(({ cell }) => `  Something at ${cell.join(',')}: sensed`),
  ];
  const remarks = ['', `${subjectOf(viewer)} perceives${sightings.length > 0 ? ':' : ' nobody.'}`, ...sightings];
  const fields = { creatures: Object.fromEntries(map.creatures) };
  const title = `What ${mentionOf(viewer)} sees`;
  await outputMap(simulation, { kind: 'sight', map, title, markers, remarks, fields }, options);
}
