import { computed, type ReadonlySignal, signal, batch as together } from '@preact/signals';
import {
  campaignOf,
  type Change,
  createScene,
  type Edit,
  EditableScene,
  flattened,
  History,
  InputError,
  isEmpty,
  type Item,
  type Items,
  type LastingEdit,
  mapToWatch,
  nameOfMap,
  onMap,
  type Part,
  type Patch,
  placedOn,
  type Point,
  type Run,
  type Scene,
  type Wall,
} from '../../scene/index.ts';
import { Campaign } from '../../simulation/index.ts';
import { isInParty } from '../../table/index.ts';
import { type Command, isEnabled } from './command.ts';
import type { Display } from './display/display.ts';
import { MapIndex } from './items/map-index.ts';
import { isOnShow, Picker } from './items/picker.ts';
import { Dialogs, MapRequests, Notices } from './prompts.ts';

/** What the side panel shows. */
class Panel {
  readonly isOpen = signal(true);
  /** The id of the front tab; null for the first. */
  readonly tab = signal<string | null>(null);

  show(tab: string): void {
    this.tab.value = tab;
    this.isOpen.value = true;
  }
}

type Listeners<T> = Set<(value: T) => void>;

function listen<T>(listeners: Listeners<T>, listener: (value: T) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The open campaign with its history, and the map on screen with its selection. Every change goes through here. */
export class Editor {
  readonly display: Display;
  readonly notices = new Notices();
  readonly dialogs = new Dialogs();
  readonly panel = new Panel();
  readonly requests = new MapRequests();
  /** Tells the open campaign from all others, also after a reload. It is empty until there is one. */
  readonly key = signal('');
  /** The id of the tool in hand. */
  readonly tool = signal('select');
  /** The cell under the pointer or the keyboard's cursor. It may be off the map. */
  readonly pointed = signal<Point | null>(null);
  /** Whether it is the keyboard that points. */
  readonly keyboardCursor = signal(false);
  readonly #revision = signal(0);
  readonly #selected = signal<readonly string[]>([]);
  readonly #floor = signal<readonly Run[]>([]);
  readonly #editListeners: Listeners<Edit> = new Set();
  readonly #changeListeners: Listeners<Change> = new Set();
  readonly #walkListeners: Listeners<readonly string[]> = new Set();
  readonly #swingListeners: Listeners<readonly Wall[]> = new Set();
  readonly #openListeners: Listeners<Scene> = new Set();
  /** A new object after every edit, although the scene in it is changed in place. */
  readonly #current = computed(() => ({
    revision: this.#revision.value,
    campaign: this.#campaign,
    map: this.#map,
    editable: this.#editable,
  }));
  readonly #indexes = new WeakMap<EditableScene, MapIndex>();
  #campaign!: Campaign;
  #map = '';
  #editable!: EditableScene;
  #history!: History;
  #stopFollowing = (): void => {};
  /** The edits of the undo or redo that is under way. */
  #reversed: Edit[] | undefined;

  /** Rises with every edit, and when a scene is opened. */
  readonly revision: ReadonlySignal<number> = this.#revision;
  /** The ids of the selected items. One that leaves the scene leaves the selection. */
  readonly selection: ReadonlySignal<readonly string[]> = this.#selected;
  /** The carved floor that is selected with them, until the terrain changes. */
  readonly selectedFloor: ReadonlySignal<readonly Run[]> = this.#floor;
  readonly canUndo = computed(() => this.#revision.value > 0 && this.#history.canUndo);
  readonly canRedo = computed(() => this.#revision.value > 0 && this.#history.canRedo);

  /** Starts on a blank scene, so that there always is one. */
  constructor(display: Display) {
    this.display = display;
    this.open(createScene({ grid: { width: 1, height: 1 } }));
  }

  /** For looking things up; never apply edits to it. A component or effect that reads it follows every edit. */
  get editable(): EditableScene {
    return this.#current.value.editable;
  }

  /** A component or effect that reads it follows every edit. */
  get scene(): Scene {
    return this.editable.scene;
  }

  /** The same, for all maps. Never apply edits to it. */
  get campaign(): Campaign {
    return this.#current.value.campaign;
  }

  /** The id of the map on screen. */
  get map(): string {
    return this.#current.value.map;
  }

  /** Whether a gesture has made edits that it has not yet committed. */
  get isMidGesture(): boolean {
    return this.#history.isOpen;
  }

  /** For the edits of others, such as players. The GM's own go through the methods below. */
  get history(): History {
    return this.#history;
  }

  get index(): MapIndex {
    return this.indexOf(this.#editable);
  }

  /** Of any of the campaign's maps. It is built when it is first asked for. */
  indexOf(map: EditableScene): MapIndex {
    const index = this.#indexes.get(map) ?? new MapIndex(map);
    this.#indexes.set(map, index);
    return index;
  }

  get picker(): Picker {
    return new Picker(this.index, (item) => this.shows(item));
  }

  /** Whether an item may be picked or pointed out. Under "View as", most may not. */
  shows(item: Item): boolean {
    const viewers = this.display.viewer.value;
    return !viewers || isOnShow(this.index, viewers, this.display.view.value, item);
  }

  /** Takes the campaign or scene over, and starts a new history. It shows `map`, or else the first that has a player's character. */
  open(content: Campaign | Scene, key = '', map?: string): void {
    const campaign = content instanceof Campaign ? content : new Campaign(campaignOf(content));
    const { maps } = campaign;
    this.#campaign = campaign;
    this.#history = new History((edit) => this.#step(() => this.#apply(edit)));
    campaign.subscribe((changed, edit) => changed === this.#map && this.display.send(edit));
    const first =
      maps.find(({ id }) => id === map) ?? maps.find(({ scene }) => scene.creatures.some(isInParty)) ?? maps[0];
    together(() => {
      this.key.value = key;
      this.#show(first.id);
    });
  }

  /** Puts another of the campaign's maps on the GM's screen. */
  showMap(id: string): void {
    if (id === this.#map) return;
    this.commit();
    this.#show(id);
  }

  /** Makes an edit as one undo step. A refused edit becomes a notice, and gives false. `walkers` walk by it. */
  edit(edit: Edit | LastingEdit, walkers: readonly string[] = []): boolean {
    return together(() => {
      this.commit();
      this.#history.begin();
      for (const listener of this.#walkListeners) listener(walkers);
      const made = this.extend(edit);
      for (const listener of this.#walkListeners) listener(walkers);
      this.commit();
      return made;
    });
  }

  /** Makes an edit as part of a gesture, which `commit` keeps as one undo step and `cancel` takes back. */
  extend(edit: Edit | LastingEdit): boolean {
    try {
      this.#step(() => {
        if (typeof edit === 'function') return this.#history.extend(placedOn(this.#map, edit));
        const doors = this.#doorsSwungBy(edit);
        this.#history.extend(this.#withIds(onMap(this.#map, edit)));
        if (doors.length > 0) for (const listener of this.#swingListeners) listener(doors);
      });
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.notices.report(error);
      return false;
    }
  }

  commit(): void {
    if (this.isMidGesture) this.#step(() => this.#history.commit());
    else this.#history.commit();
  }

  cancel(): void {
    if (this.isMidGesture) this.#step(() => this.#history.cancel());
  }

  undo(): void {
    this.#reverse('Undone', () => this.#history.undo());
  }

  redo(): void {
    this.#reverse('Redone', () => this.#history.redo());
  }

  /** Hears every edit that changed the campaign, also those of undo, redo and a cancelled gesture. */
  onEdit(listener: (edit: Edit) => void): () => void {
    return listen(this.#editListeners, listener);
  }

  /** Hears who walks by the GM's hand, before the step and after it. */
  onWalk(listener: (ids: readonly string[]) => void): () => void {
    return listen(this.#walkListeners, listener);
  }

  /** Hears of the doors that the GM has just opened or shut. */
  onSwing(listener: (doors: readonly Wall[]) => void): () => void {
    return listen(this.#swingListeners, listener);
  }

  /** Hears the changes of whichever map is on screen; showing one is a change of `everything`. */
  onChange(listener: (change: Change) => void): () => void {
    return listen(this.#changeListeners, listener);
  }

  /** Hears of each map that comes on screen, of this campaign or a new one. */
  onOpen(listener: (scene: Scene) => void): () => void {
    return listen(this.#openListeners, listener);
  }

  item(id: string): Item | undefined {
    const part = this.editable.partOf(id);
    return part && this.#editable.get(part, id);
  }

  select(ids: Iterable<string>, floor: readonly Run[] = []): void {
    if (floor.length > 0 || this.#floor.peek().length > 0) this.#floor.value = floor;
    this.#selected.value = [...new Set(ids)].filter((id) => this.#editable.partOf(id));
  }

  /** The selected items of one part. */
  selected<P extends Part>(part: P): Items[P][] {
    const { editable } = this;
    return this.#selected.value.flatMap((id) => editable.get(part, id) ?? []);
  }

  /** Runs a command if it is enabled. What it throws becomes a notice. */
  async run(command: Command): Promise<void> {
    try {
      if (isEnabled(command)) await command.run();
    } catch (error) {
      this.notices.report(error);
    }
  }

  /** The worker's copy of the scene must get the same ids as this one, and undo must know a light from those of other maps. */
  #withIds(edit: Edit, named = new Set(flattened(edit).map((one) => one.type === 'add' && one.item.id))): Edit {
    if (edit.type === 'batch') return { ...edit, edits: edit.edits.map((inner) => this.#withIds(inner, named)) };
    if (edit.type !== 'add') return edit;
    const map = this.#campaign.editable(edit.map as string);
    let { id } = edit.item;
    if (id !== undefined && !(edit.part === 'lights' && map.otherMaps.isElsewhere(id))) return edit;
    while (id === undefined || named.has(id)) id = map.freshId(edit.part);
    return { ...edit, item: { ...edit.item, id } } as Edit;
  }

  #doorsSwungBy(edit: Edit): Wall[] {
    return flattened(edit).flatMap((one) => {
      const door = one.type === 'update' && 'open' in one.set && this.#editable.get('walls', one.id);
      return door && Boolean(door.open) !== Boolean((one.set as Patch<Wall>).open) ? [door] : [];
    });
  }

  #show(map: string): void {
    this.requests.withdraw();
    this.notices.withdrawOffers();
    this.#stopFollowing();
    this.#map = map;
    this.#editable = this.#campaign.editable(map);
    // The index must hear of a change before the listeners do.
    this.indexOf(this.#editable);
    this.#stopFollowing = this.#editable.subscribe((change) => {
      if (change.part === 'terrain' || change.part === 'everything') this.#floor.value = [];
      for (const listener of this.#changeListeners) listener(change);
    });
    this.#step(() => {
      // The listeners below must already find the new scene.
      this.#revision.value = this.#revision.peek() + 1;
      this.select([]);
      this.display.open(this.#editable);
      for (const listener of this.#changeListeners) listener({ part: 'everything' });
      for (const listener of this.#openListeners) listener(this.#editable.scene);
    });
  }

  /** Undoes or redoes, and goes to the map on which that shows. */
  #reverse(word: string, work: () => readonly string[]): void {
    const edits: Edit[] = [];
    this.#reversed = edits;
    try {
      const others = this.#step(work);
      const map = this.#campaign.maps.find(({ id }) => id === mapToWatch(edits, this.#map));
      if (map && map.id !== this.#map) {
        // Players may be looking, and a view goes only where its creatures do.
        const isViewing = this.display.viewer.peek() !== null;
        if (!isViewing) this.#show(map.id);
        this.notices.show(`${word} on ${isViewing ? 'another map' : nameOfMap(map)}.`);
      }
      if (others.length > 0) this.notices.show(`What ${others.join(' and ')} changed since then stays as it is.`);
    } finally {
      this.#reversed = undefined;
    }
  }

  #apply(edit: Edit): Edit {
    const campaign = this.#campaign;
    const place = campaign.maps.findIndex(({ id }) => id === this.#map);
    const inverse = campaign.apply(edit);
    if (isEmpty(inverse)) return inverse;
    this.#reversed?.push(edit);
    const isGone = !campaign.maps.some(({ scene }) => scene === this.#editable.scene);
    if (isGone) this.#show(campaign.maps[Math.min(place, campaign.maps.length - 1)].id);
    for (const listener of this.#editListeners) listener(edit);
    return inverse;
  }

  /** Those who follow signals hear of the work once, when it is whole. */
  #step<Result>(work: () => Result): Result {
    return together(() => {
      const result = work();
      const selected = this.#selected.peek();
      if (selected.some((id) => !this.#editable.partOf(id))) this.select(selected, this.#floor.peek());
      this.#revision.value = this.#revision.peek() + 1;
      return result;
    });
  }
}
