import type { Edit } from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';

/** Tries edits on a simulation and takes them back, to learn what each would do to the light. */
export class Trials {
  readonly #simulation: Simulation;
  readonly #before: Uint8Array;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#before = simulation.light().data.slice();
  }

  changesLight(edit: Edit): boolean {
    const simulation = this.#simulation;
    const { terrain } = simulation.scene;
    simulation.takeChangedBoxes();
    const undo = simulation.apply(edit);
    const boxes = simulation.takeChangedBoxes();
    const { data, width } = simulation.light();
    const isChanged = boxes.some(({ minX, minY, maxX, maxY }) => {
      for (let y = minY; y < maxY; y++) {
        for (let cell = y * width + minX; cell < y * width + maxX; cell++) {
          if (data[cell] !== this.#before[cell] && !terrain[cell]) return true;
        }
      }
      return false;
    });
    simulation.apply(undo);
    return isChanged;
  }
}
