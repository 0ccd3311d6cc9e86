import { boxOfWall, cellsOfRange, Obstacles, SpatialIndex } from '../../geometry/index.ts';
import {
  type Box,
  type Change,
  type Creature,
  type EditableScene,
  type Item,
  type Light,
  middleOf,
  type Point,
  spaceOf,
  type Zone,
} from '../../scene/index.ts';
import { boxAround, polar } from './plane.ts';

/** In cells, as the display draws them. */
const ICON_RADIUS = 0.3;
const CARRIED_ICON_RADIUS = 0.19;
/** As a share of a token's side. */
const RIM = 0.46;

/** Finds a scene's items by place, and keeps up with its edits. */
export class MapIndex {
  readonly editable: EditableScene;
  readonly obstacles: Obstacles;
  /** Those that stand on the map; the carried ones are found by their carrier. */
  readonly lights: SpatialIndex<Light>;
  readonly creatures: SpatialIndex<Creature>;
  readonly zones: SpatialIndex<Zone>;
  #carried: Map<string, Light[]> | undefined;

  constructor(editable: EditableScene) {
    const { scene } = editable;
    const boxOf = (item: Item): Box => this.boxOf(item);
    this.editable = editable;
    this.obstacles = new Obstacles(scene);
    this.lights = new SpatialIndex<Light>(() => scene.lights.filter((light) => light.at), boxOf);
    this.creatures = new SpatialIndex<Creature>(() => scene.creatures, boxOf);
    this.zones = new SpatialIndex<Zone>(() => scene.zones, boxOf);
    editable.subscribe((change) => this.#follow(change));
  }

  carriedBy(creatureId: string): readonly Light[] {
    if (!this.#carried) {
      this.#carried = new Map();
      for (const light of this.editable.scene.lights) this.#recarry(undefined, light);
    }
    return this.#carried.get(creatureId) ?? [];
  }

  /** Where a light shines from. */
  placeOf(light: Light): Point {
    return light.at ?? middleOf(this.editable.creature(light.carriedBy ?? ''));
  }

  /** Where a light's icon is. Those that are carried stand around the token's rim, from its top right. */
  iconOf(light: Light): { readonly at: Point; readonly radius: number } {
    if (light.at) return { at: light.at, radius: ICON_RADIUS };
    const carrier = this.editable.creature(light.carriedBy ?? '');
    const { minX, maxX } = spaceOf(carrier);
    const rim = RIM * (maxX - minX);
    const turn = (this.carriedBy(carrier.id).indexOf(light) * 2 * CARRIED_ICON_RADIUS) / rim;
    return { at: polar(middleOf(carrier), -45 - (turn * 180) / Math.PI, rim), radius: CARRIED_ICON_RADIUS };
  }

  boxOf(item: Item): Box {
    if ('from' in item) return boxOfWall(item);
    if ('cell' in item) return spaceOf(item);
    if ('source' in item) return boxAround(this.placeOf(item), 0);
    if (item.circle)
      return boxAround(item.circle.at, cellsOfRange(this.editable.scene.settings.grid, item.circle.radius));
    const [x, y, width, height] = item.rect ?? [0, 0, 0, 0];
    return { minX: x, minY: y, maxX: x + width, maxY: y + height };
  }

  #recarry(before: Light | undefined, after: Light | undefined): void {
    const carried = this.#carried;
    if (!carried) return;
    if (before?.carriedBy)
      carried.set(
        before.carriedBy,
        this.carriedBy(before.carriedBy).filter((light) => light !== before),
      );
    if (!after?.carriedBy) return;
    if (!carried.get(after.carriedBy)?.push(after)) carried.set(after.carriedBy, [after]);
  }

  #follow(change: Change): void {
    this.obstacles.follow(change);
    if (change.part === 'lights') {
      const { before, after } = change;
      this.lights.replace(before?.at && before, after?.at && after);
      this.#recarry(before, after);
    } else if (change.part === 'creatures') this.creatures.replace(change.before, change.after);
    else if (change.part === 'zones') this.zones.replace(change.before, change.after);
    else if (change.part === 'settings') this.zones.reset();
    else if (change.part === 'everything') {
      for (const index of [this.lights, this.creatures, this.zones]) index.reset();
      this.#carried = undefined;
    }
  }
}
