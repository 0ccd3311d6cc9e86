import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { cellBox } from '../../../geometry/index.ts';
import {
  BACKGROUND,
  type Content,
  keyOfNeeds,
  type Legend,
  lightLegend,
  type OverlayShape,
  SceneIndex,
  type Screen,
  type Style,
  viewLegend,
  withLegend,
} from '../../../render/index.ts';
import { rulesOf } from '../../../rules/index.ts';
import {
  boundsOf,
  type Edit,
  type EditableScene,
  type Light,
  type Scene,
  type Settings,
} from '../../../scene/index.ts';
import type { PlayerView } from '../../../table/index.ts';
import { Camera } from '../../../ui/camera.ts';
import { followGestures } from '../../../ui/gestures.ts';
import { type CanvasFault, MapCanvas, type Moment } from '../../../ui/map-canvas.ts';
import { ShownPicture } from '../picture/index.ts';
import { ContentFeed, type Wish, type Work } from './content-feed.ts';
import type { Ask } from './queries.ts';
import {
  DEFAULT_MAX_SIDE,
  exactFraming,
  type PictureOptions,
  pngOf,
  snapshotFraming,
  type SnapshotOptions,
} from './snapshots.ts';

type Status = { readonly state: 'starting' | 'ready' } | { readonly state: 'failed'; readonly message: string };

const FAULTS: Record<CanvasFault, string> = {
  'no-webgl':
    'The map cannot be drawn, because WebGL 2 is turned off or missing in this browser. Turn on graphics acceleration in its settings, or use another browser. You can still save your scene.',
  'not-loaded':
    'The map cannot be drawn, because a part of Torchlit did not load. Save your scene, then reload the page.',
  'context-lost': 'The browser has reset its graphics. The map will be back in a moment; if not, reload the page.',
};
const BAD_PICTURE = "This browser cannot read the map's picture, so the map is drawn without it.";

const viewIn = (content: Content | null): PlayerView | null => (content && 'view' in content ? content.view : null);

/** The map on the GM's screen, as the rest of the page works it. It joins a `ContentFeed` to a `MapCanvas`. */
export class Display {
  readonly style = signal<Style>('torchlight');
  readonly showGrid = signal(true);
  /** Whether the Torchlight view draws every wall as a line: always, and while walls are being worked on. */
  readonly showWalls = signal(false);
  readonly editsWalls = signal(false);
  /** The GM's map is drawn as if by day, so that its picture can be traced. A light on trial comes first. */
  readonly isByDay = signal(false);
  /** The creatures whose view is shown, or null for the GM's. */
  readonly viewer = signal<readonly string[] | null>(null);
  readonly camera: Camera;
  readonly ask: Ask;
  /** Null unless the light is long in coming, or the user has stopped it. */
  readonly work: ReadonlySignal<Work | null>;
  /** The player's view that is on the screen, or null for the GM's. */
  readonly view = computed(() => viewIn(this.#content.value));
  readonly legend = computed(() => this.#legendOf(this.viewer.value !== null, this.view.value));
  readonly status = computed((): Status => {
    const fault = this.#canvas.fault.value;
    const message = fault ? FAULTS[fault] : (this.#feed.link.trouble.value ?? this.#pictureTrouble.value);
    return message === null ? { state: this.#started.value ? 'ready' : 'starting' } : { state: 'failed', message };
  });

  readonly #host: HTMLElement;
  readonly #canvas: MapCanvas;
  readonly #spots = new WeakMap<Scene, Camera['spot']>();
  readonly #feed: ContentFeed;
  readonly #overlays = new Map<string, readonly OverlayShape[]>();
  readonly #busy = computed(() => this.#feed.busy.value || this.#canvas.busy.value);
  readonly #marks = computed(() => (this.showWalls.value || this.editsWalls.value ? 'plan' : 'play'));
  readonly #content = signal<Content | null>(null);
  readonly #settings = signal<Settings | null>(null);
  readonly #picture = new ShownPicture();
  readonly #pictureTrouble = signal<string | null>(null);
  readonly #started = signal(false);
  readonly #onSettled: (() => void)[] = [];
  #index: SceneIndex | undefined;
  #preview: Partial<Light> | null = null;

  /** Fills the host, which must be positioned. It has the attribute `data-busy` until the screen is up to date. */
  constructor(host: HTMLElement) {
    this.#host = host;
    host.style.background = BACKGROUND;
    this.#canvas = new MapCanvas(host, {
      draw: (screen, moment) => this.#draw(screen, moment),
      onRestored: () => this.#feed.startAfresh(),
    });
    this.#feed = new ContentFeed({
      wish: () => this.#wish(),
      ready: this.#canvas.opened,
      show: (content) => this.#show(content),
    });
    this.ask = this.#feed.link.ask;
    this.work = this.#feed.work.shown;
    this.camera = new Camera(host, () => (this.#index ? boundsOf(this.#index.scene) : cellBox(0, 0)));
    followGestures(host, this.camera);
    new ResizeObserver(() => this.#measure()).observe(host);
    this.#followControls();
    this.#busy.subscribe((busy) => {
      if (!host.toggleAttribute('data-busy', busy)) for (const resolve of this.#onSettled.splice(0)) resolve();
    });
  }

  /** Whether the worker has yet to catch up with the edits so far. */
  get isBehind(): boolean {
    return this.#feed.busy.peek();
  }

  /** Shows another scene, or one from before as it was left. */
  open(editable: EditableScene): void {
    if (this.#index) this.#spots.set(this.#index.scene, this.camera.spot);
    this.#index = SceneIndex.of(editable);
    this.#preview = null;
    this.#feed.open(editable.scene);
    this.#settings.value = editable.scene.settings;
    this.#measure();
    this.camera.goTo(this.#spots.get(editable.scene) ?? null);
  }

  /** Takes an edit that has just been applied to the open scene. */
  send(edit: Edit): void {
    this.#feed.send(edit);
    this.#settings.value = this.#index?.scene.settings ?? null;
    // The GM's walls and tokens are drawn from the page's scene, and need not wait for their light.
    if (this.viewer.peek() === null) this.#canvas.wantDraw();
  }

  /** Gives up the light that is being worked out. The screen stays empty until `resume`, an edit or another view. */
  stop(): void {
    this.#feed.stop();
  }

  resume(): void {
    this.#feed.refresh();
  }

  /** Lights the GM's map with a light that is not part of the scene. */
  previewLight(light: Partial<Light> | null): void {
    if (JSON.stringify(light) === JSON.stringify(this.#preview)) return;
    this.#preview = light;
    this.#feed.refresh();
  }

  /** Replaces what one layer draws over the map. Layers lie in the order in which they were first set. */
  setOverlay(layer: string, shapes: readonly OverlayShape[]): void {
    const before = this.#overlays.get(layer) ?? [];
    const isSame = before.length === shapes.length && JSON.stringify(before) === JSON.stringify(shapes);
    this.#overlays.set(layer, isSame ? before : shapes);
    if (!isSame) this.#canvas.wantDraw();
  }

  /** A PNG of the scene as it is now, in the style and view that are shown, without overlays. */
  async snapshot({ legend, grid, maxSide = DEFAULT_MAX_SIDE, wholeMap }: SnapshotOptions): Promise<Blob> {
    const screen = await this.#settledScreen();
    const wish = this.#wish() as Wish;
    const { settings } = wish.index.scene;
    const picture = this.#picture.sourceOf(wish.index.scene.picture);
    const side = Math.min(maxSide, screen.maxSide);
    const { framing, resolution } = snapshotFraming(wholeMap ? settings.grid : wish.framing, side);
    const content = await this.#feed.still({ ...wish, framing });
    const canvas = await screen.capture(content, {
      framing,
      resolution,
      grid,
      picture,
      seconds: null,
      marks: this.showWalls.peek() ? 'plan' : 'play',
    });
    return pngOf(legend ? withLegend(canvas, this.#legendOf(wish.viewers !== null, viewIn(content)), side) : canvas);
  }

  /** A PNG of the whole of any scene, by torchlight. If it has a picture, that must be the open scene's. */
  async pictureOf(scene: Scene, { pixelsPerCell, ...options }: PictureOptions): Promise<Blob> {
    const screen = await this.#settledScreen();
    const shot = exactFraming(scene.settings.grid, pixelsPerCell, screen.maxSide);
    const content = await this.#feed.stillOf(scene, shot.framing);
    const picture = scene.picture && this.#picture.sourceOf(scene.picture);
    return pngOf(await screen.capture(content, { ...shot, ...options, picture, seconds: null }));
  }

  /** A capture would otherwise light the whole map in one step, ahead of what is on screen. */
  async #settledScreen(): Promise<Screen> {
    if (this.#busy.peek()) await new Promise<void>((resolve) => this.#onSettled.push(resolve));
    const [screen, fault] = [this.#canvas.screen, this.#canvas.fault.peek()];
    if (!screen || !this.#index || fault) throw new Error(fault ? FAULTS[fault] : 'No scene is open.');
    return screen;
  }

  #legendOf(asPlayer: boolean, view: PlayerView | null): Legend {
    const settings = this.#settings.value;
    if (!settings) return { title: '', entries: [] };
    const [rules, style] = [rulesOf(settings), this.style.value];
    return asPlayer ? viewLegend(rules, style, view?.rules === rules.id ? view : null) : lightLegend(rules, style);
  }

  #measure(): void {
    const { clientWidth, clientHeight } = this.#host;
    const { width, height } = this.camera.framing;
    if (clientWidth === width && clientHeight === height) return;
    this.camera.resize(clientWidth, clientHeight);
    // The browser would stretch the old drawing until the next frame.
    this.#canvas.drawNow();
  }

  #followControls(): void {
    computed(() => JSON.stringify(this.viewer.value)).subscribe(() => this.#feed.startAfresh());
    this.style.subscribe(() => this.#feed.refresh());
    this.isByDay.subscribe(() => this.#feed.refresh());
    for (const setting of [this.showGrid, this.#marks]) setting.subscribe(() => this.#canvas.wantDraw());
    let needs = '';
    this.camera.moved.subscribe(() => {
      const before = needs;
      needs = keyOfNeeds(this.camera.framing);
      // A player's view does not depend on the camera.
      if (needs !== before && this.viewer.value === null) this.#feed.refreshFirst();
      this.#canvas.wantDraw();
    });
  }

  #wish(): Wish | null {
    const [index, style, viewers] = [this.#index, this.style.peek(), this.viewer.peek()];
    const preview = this.#preview ?? (this.isByDay.peek() ? 'by-day' : null);
    return index ? { index, style, viewers, framing: this.camera.framing, preview } : null;
  }

  #show(content: Content | null): void {
    if (content) this.#canvas.screen?.show(content);
    else this.#canvas.screen?.clear();
    this.#canvas.wantDraw();
    this.#content.value = content;
  }

  #draw(screen: Screen, moment: Moment): void {
    const picture = this.#picture.sourceOf(this.#index?.scene.picture ?? null);
    screen.draw(
      { framing: this.camera.framing, ...moment, grid: this.showGrid.peek(), picture, marks: this.#marks.peek() },
      this.#overlays,
    );
    this.#pictureTrouble.value = screen.pictureUnreadable ? BAD_PICTURE : null;
    if (this.#content.peek()) this.#started.value = true;
  }
}
