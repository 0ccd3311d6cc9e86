import type { TextureSource } from 'pixi.js';
import type { Picture } from '../scene/index.ts';
import type { PlayerView } from '../table/index.ts';
import type { Framing, GmFrame, Style } from './cells/index.ts';
import { decodePicture, type Painting, PaintingTexture } from './field/picture-texture.ts';
import { GmMap } from './gm-map.ts';
import type { Pass } from './drawing.ts';
import { Portraits } from './marks/portraits.ts';
import { Overlay } from './overlay.ts';
import type { OverlayShape } from './overlay-shapes.ts';
import { PlayerMap } from './player-map.ts';
import type { SceneIndex } from './scene-index.ts';
import { Surface } from './surface.ts';

/** The GM's map, or a player's, for which a PlayerView is all that it takes. */
export type Content =
  { readonly index: SceneIndex; readonly frame: GmFrame } | { readonly view: PlayerView; readonly style: Style };

export interface Shot {
  readonly framing: Framing;
  readonly resolution: number;
  readonly grid: boolean;
  readonly picture: Picture | null;
  /** In place of the picture, on a screen that is sent it in tiles. */
  readonly painting?: Painting | null;
}

interface Decoding {
  readonly bytes: Uint8Array;
  readonly done: Promise<void>;
  /** Undefined until it is done, and null for a file that cannot be read. */
  source?: TextureSource | null;
}

/** A canvas that shows a map, with the tools' overlays above it. */
export class Screen {
  readonly #surface: Surface;
  readonly #onChange: () => void;
  readonly #portraits: Portraits;
  readonly #overlays = new Map<string, Overlay>();
  readonly #painting = new PaintingTexture();
  #map: GmMap | PlayerMap | undefined;
  #picture: Decoding | undefined;

  static async on(canvas: HTMLCanvasElement, onChange: () => void): Promise<Screen | null> {
    const surface = await Surface.on(canvas);
    return surface && new Screen(surface, onChange);
  }

  private constructor(surface: Surface, onChange: () => void) {
    this.#surface = surface;
    this.#onChange = onChange;
    this.#portraits = new Portraits(onChange);
  }

  /** The most pixels that a capture may have along a side. */
  get maxSide(): number {
    return this.#surface.maxSide;
  }

  /** Whether the last drawing lacked a picture or a portrait that is on its way. */
  get loading(): boolean {
    return this.#portraits.busy || (this.#picture !== undefined && this.#picture.source === undefined);
  }

  get pictureUnreadable(): boolean {
    return this.#picture?.source === null;
  }

  /** A GM's frame builds on the one before it, unless `clear` or a player's view came between them. */
  show(content: Content): void {
    const map = this.#mapWith(content, this.#map);
    if (map !== this.#map) this.#map?.destroy();
    this.#map = map;
  }

  /** Forgets all that was shown. */
  clear(): void {
    this.#map?.destroy();
    this.#map = undefined;
    for (const overlay of this.#overlays.values()) overlay.destroy();
    this.#overlays.clear();
    this.#portraits.clear();
  }

  draw(shot: Shot, layers: ReadonlyMap<string, readonly OverlayShape[]> = new Map()): void {
    if (this.#surface.isLost) return;
    if (this.#picture?.bytes !== shot.picture?.bytes) {
      this.#picture?.source?.unload();
      this.#picture = shot.picture ? this.#decode(shot.picture) : undefined;
    }
    const overlays = Array.from(layers, ([layer, shapes]) => {
      const overlay = this.#overlays.get(layer) ?? new Overlay();
      this.#overlays.set(layer, overlay);
      overlay.shapes = shapes;
      return overlay;
    });
    const pass = shot.painting ? { ...shot, picture: this.#painting.of(shot.painting) } : passOf(shot, this.#picture);
    this.#surface.draw(this.#map ? [this.#map, ...overlays] : overlays, pass);
  }

  /** Draws on a new canvas, without overlays. A GM's frame must be a whole one. */
  async capture(content: Content, shot: Shot): Promise<HTMLCanvasElement> {
    const shown = this.#picture;
    const picture = shown?.bytes === shot.picture?.bytes ? shown : shot.picture && this.#decode(shot.picture);
    await picture?.done;
    const map = this.#mapWith(content, undefined);
    try {
      const pass = passOf(shot, picture);
      const canvas = this.#surface.capture(map, pass);
      if (!this.#portraits.busy) return canvas;
      await this.#portraits.arrived();
      return this.#surface.capture(map, pass);
    } finally {
      map.destroy();
      if (picture !== this.#picture) picture?.source?.unload();
    }
  }

  #mapWith(content: Content, current: GmMap | PlayerMap | undefined): GmMap | PlayerMap {
    if ('view' in content) {
      const map = current instanceof PlayerMap ? current : new PlayerMap(this.#portraits);
      map.show(content.view, content.style);
      return map;
    }
    const map = current instanceof GmMap ? current : new GmMap(content.index, this.#portraits);
    map.show(content.frame);
    return map;
  }

  #decode({ bytes }: Picture): Decoding {
    const finish = (source: TextureSource | null): void => {
      decoding.source = source;
      this.#onChange();
    };
    const decoding: Decoding = { bytes, done: decodePicture(bytes, this.maxSide).then(finish, () => finish(null)) };
    return decoding;
  }
}

function passOf(shot: Shot, decoding: Decoding | null | undefined): Pass {
  const source = decoding?.source;
  return { ...shot, picture: source && shot.picture ? { source, rect: shot.picture.rect } : null };
}
