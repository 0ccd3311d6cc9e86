import type { LightMap } from '../light/light-map.ts';
import type { Perceived, SightMap } from '../results.ts';
import { EyeScan } from './eye-scan.ts';
import type { Gaze } from './gaze.ts';
import { bestOf } from './glance.ts';
import { Perception } from './perception.ts';
import type { SightCanvas } from './sight-canvas.ts';

/** All that a creature sees, drawn on a canvas that the next call will use again. */
export function sightMapOf(gaze: Gaze, lightMap: LightMap, canvas: SightCanvas): SightMap {
  const { world, viewer } = gaze;
  const unseen = world.rules.sight.worst;
  canvas.clear();
  for (const eye of gaze.eyes) new EyeScan(gaze, eye, canvas).run();

  const { data, grey } = canvas;
  const perception = new Perception(gaze, lightMap);
  const creatures = new Map<string, Perceived>();
  const unmasked = new Set<string>();
  for (const other of world.scene.creatures) {
    if (other.id === gaze.creature.id || other.hidden) continue;
    // Nobody is seen in a cell that is not.
    const glances = perception.glancesAt(other, data).filter(({ value }) => value !== unseen);
    const best = bestOf(gaze, glances);
    if (best) creatures.set(other.id, best.value);
    else if (viewer.feels(other, perception.feetTo(other))) creatures.set(other.id, 'sensed');
    if (other.conditions?.includes('transformed') && glances.some(({ look }) => viewer.seesTrueForm(look))) {
      unmasked.add(other.id);
    }
  }
  const { width, height } = world.scene.settings.grid;
  return { width, height, data, grey, bounds: canvas.bounds(), creatures, unmasked };
}
