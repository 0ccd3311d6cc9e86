import { computed, type ReadonlySignal, signal } from '@preact/signals';
import {
  BACKGROUND,
  type Content,
  type FrameRequest,
  type Framing,
  keyOfNeeds,
  type Legend,
  lightLegend,
  type OverlayShape,
  openScreen,
  regionOf,
  SceneIndex,
  type Screen,
  type Style,
  sightLegend,
  withLegend,
} from '../../render/index.ts';
import { rulesetOf } from '../../rules/index.ts';
import type { Edit, EditableScene, Light, Scene, Settings } from '../../scene/index.ts';
import { type PlayerView, recall } from '../../table/index.ts';
import { Camera } from './camera.ts';
import { followGestures } from './gestures.ts';
import { LongWork, type Work } from './long-work.ts';
import { type Service, SimulationLink } from './simulation-link.ts';
import { DEFAULT_MAX_SIDE, pngOf, type SnapshotOptions, snapshotFraming } from './snapshot.ts';
import type { Ask } from './worker/queries.ts';

type Status = { readonly state: 'starting' | 'ready' } | { readonly state: 'failed'; readonly message: string };

const NO_WEBGL =
  'The map cannot be drawn, because WebGL 2 is turned off or missing in this browser. Turn on graphics acceleration in its settings, or use another browser. You can still save your scene.';
const NOT_LOADED =
  'The map cannot be drawn, because a part of Torchlit did not load. Save your scene, then reload the page.';
const CONTEXT_LOST = 'The browser has reset its graphics. The map will be back in a moment; if not, reload the page.';
const BAD_PICTURE = "This browser cannot read the map's picture, so the map is drawn without it.";

/** Finer than this costs much and shows little. */
const FINEST_RESOLUTION = 2;

const requestFor = (style: Style, framing: Framing): FrameRequest => ({
  style,
  region: regionOf(framing),
  scale: framing.scale,
});

/** The page has the memory too, so the worker need not copy it all at every step. */
async function viewFrom(service: Service, scene: Scene, ids: readonly string[]): Promise<PlayerView> {
  const memory = recall(scene, ids);
  return { ...(await service.view(ids)), memory };
}

/** The map on the screen: it takes edits to the worker, and what the worker makes of them to the canvas. */
export class Display {
  readonly style = signal<Style>('torchlight');
  readonly showGrid = signal(true);
  /** The creatures whose view is shown, or null for the GM's. */
  readonly viewer = signal<readonly string[] | null>(null);
  readonly camera: Camera;
  readonly ask: Ask;
  readonly status: ReadonlySignal<Status>;
  readonly legend: ReadonlySignal<Legend>;

  readonly #host: HTMLElement;
  readonly #work = new LongWork();
  readonly #link = new SimulationLink(
    () => this.#wantFrame(),
    (share) => this.#work.advance(share),
  );
  readonly #opening: Promise<void>;
  readonly #overlays = new Map<string, readonly OverlayShape[]>();
  readonly #screenTrouble = signal<string | null>(null);
  readonly #pictureTrouble = signal<string | null>(null);
  readonly #started = signal(false);
  readonly #settings = signal<Settings | null>(null);
  readonly #view = signal<PlayerView | null>(null);
  #screen: Screen | null = null;
  #index: SceneIndex | undefined;
  #unsubscribe: (() => void) | undefined;
  #preview: Partial<Light> | null = null;
  /** Whether the screen has a frame of the GM's, on which the next one can build. */
  #hasFrame = false;
  /** Goes up whenever an answer on its way must no longer be shown. */
  #era = 0;
  #frameWanted = false;
  #fetching = false;
  #drawWanted = false;
  #onSettled: (() => void)[] = [];

  /** Fills the host with a canvas. The host has the attribute `data-busy` until the screen is up to date. */
  constructor(host: HTMLElement) {
    this.#host = host;
    this.ask = this.#link.ask;
    this.camera = new Camera(host, () => this.#index?.scene.settings.grid ?? { width: 1, height: 1 });
    this.status = computed(() => {
      const message = this.#screenTrouble.value ?? this.#link.trouble.value ?? this.#pictureTrouble.value;
      return message === null ? { state: this.#started.value ? 'ready' : 'starting' } : { state: 'failed', message };
    });
    this.legend = computed(() => this.#legendOf(this.viewer.value !== null, this.#view.value));

    followGestures(host, this.camera);
    this.#opening = this.#openCanvas();
    new ResizeObserver(() => this.#measure()).observe(host);
    this.#followControls();
  }

  /** The player's view that is on the screen, or null for the GM's. */
  get view(): ReadonlySignal<PlayerView | null> {
    return this.#view;
  }

  /** Null unless the light is long in coming, or the user has stopped it. */
  get work(): ReadonlySignal<Work | null> {
    return this.#work.shown;
  }

  /** Gives up the light that is being worked out. The screen stays empty until `resume`, an edit or another view. */
  stop(): void {
    this.#clear();
    this.#frameWanted = false;
    this.#work.stop();
    this.#link.halt();
  }

  resume(): void {
    this.#wantFrame();
  }

  /** Shows another scene, and follows its changes from now on. */
  open(editable: EditableScene): void {
    const { scene } = editable;
    this.#index = SceneIndex.of(editable);
    this.#preview = null;
    this.#unsubscribe?.();
    this.#unsubscribe = editable.subscribe(() => {
      this.#settings.value = scene.settings;
    });
    // The last scene must not keep this one waiting.
    if (this.#work.state === 'running') this.#link.halt();
    this.#link.open(scene);
    this.#startAfresh();
    this.#settings.value = scene.settings;
    this.#measure();
    this.camera.fit();
  }

  /** Takes an edit that has just been applied to the open scene. */
  send(edit: Edit): void {
    this.#link.send(edit);
    this.#wantFrame();
    if (this.viewer.peek() === null) this.#wantDraw();
  }

  /** Lights the GM's map with a light that is not part of the scene. */
  previewLight(light: Partial<Light> | null): void {
    if (JSON.stringify(light) === JSON.stringify(this.#preview)) return;
    this.#preview = light;
    this.#wantFrame();
  }

  /** Replaces what one layer draws over the map. Layers lie in the order in which they were first set. */
  setOverlay(layer: string, shapes: readonly OverlayShape[]): void {
    const before = this.#overlays.get(layer) ?? [];
    const isSame = before.length === shapes.length && JSON.stringify(before) === JSON.stringify(shapes);
    this.#overlays.set(layer, isSame ? before : shapes);
    if (!isSame) this.#wantDraw();
  }

  /** Resolves when all the edits sent so far are on the screen, or `status` says why they cannot be. */
  settled(): Promise<void> {
    return this.#busy ? new Promise((resolve) => this.#onSettled.push(resolve)) : Promise.resolve();
  }

  /** A PNG of the scene as it is now, in the style and view that are shown, without overlays. */
  async snapshot({ legend, grid, maxSide = DEFAULT_MAX_SIDE, wholeMap }: SnapshotOptions): Promise<Blob> {
    if (!this.#screen) await this.#opening;
    // Or it would light the whole map in one step, ahead of what is on screen.
    await this.settled();
    const [screen, index, trouble] = [this.#screen, this.#index, this.#screenTrouble.peek()];
    if (!screen || !index || trouble !== null) throw new Error(trouble ?? 'No scene is open.');
    const { settings, picture } = index.scene;
    const side = Math.min(maxSide, screen.maxSide);
    const shot = { ...snapshotFraming(wholeMap ? settings.grid : this.camera.framing, side), grid, picture };
    const [style, ids] = [this.style.peek(), this.viewer.peek()];
    const content: Content = ids
      ? { view: await this.#link.demand((service) => viewFrom(service, index.scene, ids)), style }
      : { index, frame: await this.#link.demand((service) => service.still(requestFor(style, shot.framing))) };
    const canvas = await screen.capture(content, shot);
    if (!legend) return pngOf(canvas);
    return pngOf(withLegend(canvas, this.#legendOf(ids !== null, 'view' in content ? content.view : null), side));
  }

  get #busy(): boolean {
    return this.#fetching || this.#drawWanted || (this.#screen?.loading ?? false);
  }

  #legendOf(asPlayer: boolean, view: PlayerView | null): Legend {
    const settings = this.#settings.value;
    if (!settings) return { title: '', entries: [] };
    const [rules, style] = [rulesetOf(settings.rules), this.style.value];
    return asPlayer ? sightLegend(rules, style, view?.rules === rules.id ? view : null) : lightLegend(rules, style);
  }

  async #openCanvas(): Promise<void> {
    const canvas = document.createElement('canvas');
    // Out of the flow, so that the canvas takes its size from the host and never the other way round.
    Object.assign(canvas.style, { position: 'absolute', inset: '0', width: '100%', height: '100%' });
    this.#host.style.background = BACKGROUND;
    this.#host.prepend(canvas);
    canvas.addEventListener('webglcontextlost', () => {
      this.#screenTrouble.value = CONTEXT_LOST;
    });
    canvas.addEventListener('webglcontextrestored', () => {
      this.#screenTrouble.value = null;
      this.#startAfresh();
    });
    try {
      this.#screen = await openScreen(canvas, () => this.#wantDraw());
      if (!this.#screen) this.#screenTrouble.value = NO_WEBGL;
    } catch (error) {
      console.error(NOT_LOADED, error);
      this.#screenTrouble.value = NOT_LOADED;
    }
    this.#wantDraw();
  }

  #measure(): void {
    const host = this.#host;
    if (host.isConnected && getComputedStyle(host).position === 'static') host.style.position = 'relative';
    const { width, height } = this.camera.framing;
    if (host.clientWidth === width && host.clientHeight === height) return;
    this.camera.resize(host.clientWidth, host.clientHeight);
    // The browser would stretch the old drawing until the next frame.
    this.#draw();
  }

  #followControls(): void {
    // Nothing of one view stays on the screen while the next is worked out.
    computed(() => JSON.stringify(this.viewer.value)).subscribe(() => this.#startAfresh());
    this.style.subscribe(() => this.#wantFrame());
    this.showGrid.subscribe(() => this.#wantDraw());
    let requested = '';
    this.camera.moved.subscribe(() => {
      const before = requested;
      requested = keyOfNeeds(this.camera.framing);
      // A player's view does not depend on the camera.
      if (requested !== before && this.viewer.value === null) {
        // What is on screen now comes before what was.
        if (this.#fetching) this.#link.interrupt();
        this.#wantFrame();
      }
      this.#wantDraw();
    });
  }

  #startAfresh(): void {
    this.#clear();
    this.#wantFrame();
  }

  #clear(): void {
    this.#era++;
    this.#hasFrame = false;
    this.#view.value = null;
    this.#screen?.clear();
    this.#wantDraw();
  }

  /** One request is out at a time. All that is wanted meanwhile becomes one more, so a drag never queues up. */
  #wantFrame(): void {
    this.#frameWanted = true;
    if (this.#fetching) return;
    this.#fetching = true;
    this.#reportBusy();
    queueMicrotask(async () => {
      try {
        while (this.#frameWanted && this.#index) await this.#fetchFrame(this.#index);
      } finally {
        this.#fetching = false;
        this.#reportBusy();
      }
    });
  }

  async #fetchFrame(index: SceneIndex): Promise<void> {
    this.#frameWanted = false;
    const [era, style, ids, preview] = [this.#era, this.style.peek(), this.viewer.peek(), this.#preview];
    const request = requestFor(style, this.camera.framing);
    const keptLast = this.#hasFrame;
    this.#link.resume();
    this.#work.begin();
    const content = await this.#link
      .demand<Content | 'interrupted'>(async (service) => {
        if (ids) return { view: await viewFrom(service, index.scene, ids), style };
        const frame = await service.frameInSteps(request, keptLast, preview);
        return frame ? { index, frame } : 'interrupted';
      })
      // The link has given up, and `status` says so. Light that is out of date must not stay on the screen.
      .catch(() => null);
    if (this.#work.state !== 'stopped') this.#work.end();
    await this.#opening;
    if (era !== this.#era || content === 'interrupted') return;
    if (content) this.#screen?.show(content);
    else this.#screen?.clear();
    this.#hasFrame = content !== null && 'frame' in content;
    this.#view.value = content && 'view' in content ? content.view : null;
    this.#wantDraw();
  }

  #wantDraw(): void {
    if (this.#drawWanted) return;
    this.#drawWanted = true;
    this.#reportBusy();
    requestAnimationFrame(() => {
      this.#drawWanted = false;
      try {
        this.#draw();
      } finally {
        this.#reportBusy();
      }
    });
  }

  #draw(): void {
    const resolution = Math.min(devicePixelRatio, FINEST_RESOLUTION);
    const picture = this.#index?.scene.picture ?? null;
    this.#screen?.draw(
      { framing: this.camera.framing, resolution, grid: this.showGrid.peek(), picture },
      this.#overlays,
    );
    this.#pictureTrouble.value = this.#screen?.pictureUnreadable ? BAD_PICTURE : null;
    if (this.#screen && (this.#hasFrame || this.#view.peek())) this.#started.value = true;
  }

  #reportBusy(): void {
    if (this.#host.toggleAttribute('data-busy', this.#busy)) return;
    for (const resolve of this.#onSettled.splice(0)) resolve();
  }
}
