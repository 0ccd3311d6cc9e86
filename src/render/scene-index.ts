import { boxOfSegment, boxOfWall, SpatialIndex } from '../geometry/index.ts';
import {
  type Box,
  type Change,
  type Creature,
  type EditableScene,
  type Light,
  type Point,
  type Scene,
  spaceOf,
  type Wall,
} from '../scene/index.ts';

type IndexedPart = 'walls' | 'lights' | 'creatures';

const standing = (light: Light | undefined): Light | undefined => (light?.at ? light : undefined);

const indexes = new WeakMap<EditableScene, SceneIndex>();

/** Finds the items of a scene that are on screen, and keeps up with its edits. */
export class SceneIndex {
  readonly scene: Scene;
  /** For each part, a count of its changes. */
  readonly versions: Record<IndexedPart, number> = { walls: 0, lights: 0, creatures: 0 };
  readonly #walls: SpatialIndex<Wall>;
  readonly #creatures: SpatialIndex<Creature>;
  readonly #standing: SpatialIndex<Light>;
  readonly #carried = new Map<string, Light[]>();

  /** The one index that the drawing and the tools share. */
  static of(editable: EditableScene): SceneIndex {
    const index = indexes.get(editable) ?? new SceneIndex(editable);
    indexes.set(editable, index);
    return index;
  }

  private constructor(editable: EditableScene) {
    const { scene } = editable;
    this.scene = scene;
    this.#walls = new SpatialIndex(() => scene.walls, boxOfWall);
    this.#creatures = new SpatialIndex<Creature>(() => scene.creatures, spaceOf);
    this.#standing = new SpatialIndex(
      () => scene.lights.filter(standing),
      ({ at }) => boxOfSegment(at as Point, at as Point),
    );
    this.#startAgain();
    editable.subscribe((change) => this.#follow(change));
  }

  wallsIn(box: Box): Wall[] {
    return this.#walls.search(box);
  }

  creaturesIn(box: Box): Creature[] {
    return this.#creatures.search(box);
  }

  /** The lights that nobody carries. */
  lightsIn(box: Box): Light[] {
    return this.#standing.search(box);
  }

  lightsOf(creature: Creature): readonly Light[] {
    return this.#carried.get(creature.id) ?? [];
  }

  #follow(change: Change): void {
    if (change.part === 'walls') this.#walls.replace(change.before, change.after);
    else if (change.part === 'creatures') this.#creatures.replace(change.before, change.after);
    else if (change.part === 'lights') {
      this.#standing.replace(standing(change.before), standing(change.after));
      this.#replaceCarried(change.before, change.after);
    } else {
      if (change.part === 'everything') this.#startAgain();
      return;
    }
    this.versions[change.part]++;
  }

  #startAgain(): void {
    for (const index of [this.#walls, this.#creatures, this.#standing]) index.reset();
    this.#carried.clear();
    for (const light of this.scene.lights) this.#replaceCarried(undefined, light);
    for (const part of ['walls', 'lights', 'creatures'] as const) this.versions[part]++;
  }

  #replaceCarried(before: Light | undefined, after: Light | undefined): void {
    if (before?.carriedBy !== undefined) {
      const rest = (this.#carried.get(before.carriedBy) ?? []).filter((light) => light !== before);
      this.#carried.set(before.carriedBy, rest);
    }
    if (after?.carriedBy === undefined) return;
    const held = this.#carried.get(after.carriedBy);
    if (held) held.push(after);
    else this.#carried.set(after.carriedBy, [after]);
  }
}
