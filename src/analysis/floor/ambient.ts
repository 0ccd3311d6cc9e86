import type { Scene } from '../../scene/index.ts';
import { Simulation } from '../../simulation/index.ts';

/** Each cell's light value with no light burning. */
export const ambientOf = (scene: Scene): Uint8Array => new Simulation({ ...scene, lights: [] }).light().data;
