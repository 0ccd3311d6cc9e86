import type { Wall } from '../../scene/index.ts';
import { type Origin, sideOfWall } from '../origin.ts';
import { type Channel, facesSide, opacityOf } from '../wall-kinds.ts';

/** Decides which walls stop one sweep. A sweep cannot count walls, so limited ones are all solid or all absent. */
export class WallFilter {
  channel: Channel = 'light';
  /** Whether a limited wall has come up since the last reset. */
  metLimited = false;
  #limitedStops = false;

  reset(channel: Channel, limitedStops: boolean): void {
    this.channel = channel;
    this.#limitedStops = limitedStops;
    this.metLimited = false;
  }

  stops(wall: Wall, origin: Origin): boolean {
    const opacity = opacityOf(wall, this.channel);
    if (opacity === 'none') return false;
    if (wall.oneWay !== undefined && !facesSide(wall, this.channel, sideOfWall(wall, origin))) return false;
    if (opacity === 'solid') return true;
    this.metLimited = true;
    return this.#limitedStops;
  }
}
