import type { Obstacles } from '../../geometry/index.ts';
import type { Box, Edit, Picture, Scene } from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import type { TileOrder } from '../link/tiles.ts';
import { type Deed, type Witness, witnessesOf } from '../memory/explore.ts';
import type { PresentView } from '../player-view.ts';
import { presentView } from '../view/view.ts';

/** A picture that is ready to be cut up. */
export interface TileCutter {
  /** The cells of the map that it covers. */
  readonly box: Box;
  readonly pixelsPerCell: number;
  /** Gives an image as a data URL. */
  cut(order: TileOrder, pixelsPerCell: number): Promise<string>;
}

/** The scene that a table plays on. An answer holds for the scene as it was when the question was asked. */
export interface Stage {
  readonly scene: Scene;
  readonly obstacles: Obstacles;
  /** The GM is in the middle of a drag, of which players must see only the end. */
  readonly isUnsettled: boolean;
  /** Makes a player's edit, and gives its inverse. */
  admit(edit: Edit, author: string): Edit;
  view(ids: readonly string[]): Promise<PresentView>;
  witnesses(deed: Deed): Promise<Witness[]>;
  /** The same cutter for the same picture; null if it cannot be shown. */
  cutterFor(picture: Picture): Promise<TileCutter | null>;
}

/** A stage outside any page. It shows no picture. */
export const stageOf = (simulation: Simulation): Stage => ({
  scene: simulation.scene,
  obstacles: simulation.obstacles,
  isUnsettled: false,
  admit: (edit) => simulation.apply(edit),
  view: async (ids) => presentView(simulation, ids),
  witnesses: async (deed) => witnessesOf(simulation, deed),
  cutterFor: async () => null,
});
