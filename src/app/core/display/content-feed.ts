import { type ReadonlySignal, signal } from '@preact/signals';
import {
  type Content,
  type FrameRequest,
  type Framing,
  regionOf,
  SceneIndex,
  type Style,
} from '../../../render/index.ts';
import { type Edit, EditableScene, flattened, type Scene } from '../../../scene/index.ts';
import { recall } from '../../../table/index.ts';
import type { Preview } from './service.ts';
import { type Service, SimulationLink } from './simulation-link.ts';

/** `share` runs from 0 to 1, and is null for work that cannot tell. */
export type Work = { readonly state: 'running'; readonly share: number | null } | { readonly state: 'stopped' };

/** Work that is over sooner than this shows nothing. */
const SHOWN_AFTER_MS = 500;

/** Tells the user of a frame that is long in coming. */
class LongWork {
  readonly #shown = signal<Work | null>(null);
  #share: number | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;

  get shown(): ReadonlySignal<Work | null> {
    return this.#shown;
  }

  get state(): Work['state'] | undefined {
    return this.#shown.peek()?.state;
  }

  begin(): void {
    this.end();
    this.#timer = setTimeout(() => (this.#shown.value = { state: 'running', share: this.#share }), SHOWN_AFTER_MS);
  }

  advance(share: number): void {
    this.#share = share;
    if (this.state === 'running') this.#shown.value = { state: 'running', share };
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#share = null;
    this.#shown.value = null;
  }

  stop(): void {
    this.end();
    this.#shown.value = { state: 'stopped' };
  }
}

/** What a screen is to show. */
export interface Wish {
  readonly index: SceneIndex;
  readonly framing: Framing;
  readonly style: Style;
  /** The creatures whose view it is, or null for the GM's. */
  readonly viewers: readonly string[] | null;
  /** A light that shines on the GM's map without being part of the scene. */
  readonly preview: Preview | null;
}

interface Audience {
  /** Null until a scene is open. */
  wish(): Wish | null;
  /** Resolves once it can show anything. */
  readonly ready: Promise<void>;
  /** Null empties the screen. */
  show(content: Content | null): void;
}

const requestFor = ({ style, framing }: Pick<Wish, 'style' | 'framing'>): FrameRequest => ({
  style,
  region: regionOf(framing),
  scale: framing.scale,
});

/** The page has the memory too, so the worker need not copy it all at every step. */
async function viewFrom(service: Service, { index, style }: Wish, viewers: readonly string[]): Promise<Content> {
  const memory = recall(index.scene, viewers);
  return { view: { ...(await service.view(viewers)), memory }, style };
}

/** Keeps a screen supplied from the worker. One request is out at a time, so a drag never queues up. */
export class ContentFeed {
  readonly work = new LongWork();
  readonly link = new SimulationLink(
    () => this.refresh(),
    (share) => this.work.advance(share),
  );
  readonly #audience: Audience;
  readonly #fetching = signal(false);
  #isWanted = false;
  /** Whether the screen has a frame of the GM's, on which the next one can build. */
  #hasFrame = false;
  /** Goes up whenever an answer on its way must no longer be shown. */
  #era = 0;

  constructor(audience: Audience) {
    this.#audience = audience;
  }

  get busy(): ReadonlySignal<boolean> {
    return this.#fetching;
  }

  open(scene: Scene): void {
    // The last scene must not keep this one waiting.
    if (this.work.state === 'running') this.link.halt();
    this.link.open(scene);
    this.startAfresh();
  }

  send(edit: Edit): void {
    this.link.send(edit);
    // The GM's map shows no memory, to which each step adds.
    if (this.#audience.wish()?.viewers || flattened(edit).some(({ type }) => type !== 'remember')) this.refresh();
  }

  /** All that is wanted while a request is out becomes one more. */
  refresh(): void {
    this.#isWanted = true;
    if (this.#fetching.peek()) return;
    this.#fetching.value = true;
    queueMicrotask(async () => {
      try {
        while (this.#isWanted) await this.#fetch();
      } finally {
        this.#fetching.value = false;
      }
    });
  }

  /** For another part of the map, which comes before the part that is still being lit. */
  refreshFirst(): void {
    if (this.#fetching.peek()) this.link.interrupt();
    this.refresh();
  }

  /** Nothing that is on the screen stays there while the next is worked out. */
  startAfresh(): void {
    this.#discard();
    this.refresh();
  }

  /** Gives up the light that is being worked out, until the next `refresh`. */
  stop(): void {
    this.#discard();
    this.#isWanted = false;
    this.work.stop();
    this.link.halt();
  }

  /** The whole of it, for a picture. The screen's frames are left alone. */
  still(wish: Wish): Promise<Content> {
    const { index, viewers } = wish;
    return this.link.demand(async (service) =>
      viewers ? viewFrom(service, wish, viewers) : { index, frame: await service.still(requestFor(wish)) },
    );
  }

  /** The same of a scene that is not open, by torchlight. */
  async stillOf(scene: Scene, framing: Framing): Promise<Content> {
    const wish = { style: 'torchlight', framing } as const;
    const frame = await this.link.demand((service) => service.still(requestFor(wish), { ...scene, picture: null }));
    return { index: SceneIndex.of(new EditableScene(scene, () => {})), frame };
  }

  #discard(): void {
    this.#era++;
    this.#show(null);
  }

  #show(content: Content | null): void {
    this.#hasFrame = content !== null && 'frame' in content;
    this.#audience.show(content);
  }

  async #fetch(): Promise<void> {
    this.#isWanted = false;
    const [era, keptLast, wish] = [this.#era, this.#hasFrame, this.#audience.wish()];
    if (!wish) return;
    this.link.resume();
    this.work.begin();
    const content = await this.link
      .demand<Content | 'interrupted'>(async (service) => {
        if (wish.viewers) return viewFrom(service, wish, wish.viewers);
        const frame = await service.frameInSteps(requestFor(wish), keptLast, wish.preview);
        return frame ? { index: wish.index, frame } : 'interrupted';
      })
      // The link has given up, and says so. Light that is out of date must not stay on the screen.
      .catch(() => null);
    if (this.work.state !== 'stopped') this.work.end();
    await this.#audience.ready;
    if (era === this.#era && content !== 'interrupted') this.#show(content);
  }
}
