import type { PackScales } from '../../rules/index.ts';
import type { Box } from '../../scene/index.ts';
import type { Room, ZoneCells } from '../../simulation/index.ts';
import type { LightMesh } from './light-mesh.ts';
import type { Relief } from './relief.ts';
import type { Tile, TileUpdate } from './tiles.ts';
import type { SightMeshes } from './sight-meshes.ts';

/** What brings the cells on a screen up to date. */
export interface CellFrame {
  /** All the tiles to show. One without an update stays as the last frame left it. */
  readonly tiles: readonly Tile[];
  readonly updates: readonly TileUpdate[];
}

/** What the Torchlight view draws besides the cells. The GM's map and a player's differ only in `sight`. */
export interface Lighting {
  /** The cells that there is anything to draw in. */
  readonly box: Box;
  readonly lights: LightMesh;
  /** Null when it is as last sent, as it is while a light or a creature is dragged. */
  readonly relief: Relief | null;
  /** Whether there is any fog or magical darkness or, for a player, any light that comes as the cells' values. */
  readonly hasVeils: boolean;
  /** Null where everything is seen. */
  readonly sight: SightMeshes | null;
}

/** What the GM's screen needs from the simulation, for one region. */
export interface GmFrame extends CellFrame {
  /** Null for the Heatmap. */
  readonly lighting: Lighting | null;
  readonly scales: PackScales;
  readonly zones: readonly ZoneCells[];
  readonly rooms: readonly Room[];
}
