import type { PlayerView } from '../table/index.ts';
import type { GmFrame, Style } from './cells/index.ts';
import type { Motion, Pass } from './drawing.ts';
import { PictureTextures } from './field/picture-texture.ts';
import { GmMap } from './gm-map.ts';
import { coversOf } from './marks/labels.ts';
import { Portraits } from './marks/portraits.ts';
import type { OverlayShape } from './overlay-shapes.ts';
import { Overlay, OverlayLabels } from './overlay.ts';
import type { PictureSource } from './picture-source.ts';
import { PlayerMap } from './player-map.ts';
import type { SceneIndex } from './scene-index.ts';
import { GlCanvas } from './surface.ts';

/** The GM's map, or a player's, for which a PlayerView is all that it takes. */
export type Content =
  { readonly index: SceneIndex; readonly frame: GmFrame } | { readonly view: PlayerView; readonly style: Style };

export interface Shot extends Omit<Pass, 'picture'> {
  readonly picture: PictureSource | null;
}

/** A canvas that shows a map, with the tools' overlays above it. */
export class Screen {
  readonly #surface: GlCanvas;
  readonly #portraits: Portraits;
  readonly #overlays = new Map<string, Overlay>();
  readonly #labels = new OverlayLabels();
  readonly #picture: PictureTextures;
  #map: GmMap | PlayerMap | undefined;

  static async on(canvas: HTMLCanvasElement, onChange: () => void): Promise<Screen | null> {
    const surface = await GlCanvas.on(canvas);
    return surface && new Screen(surface, onChange);
  }

  private constructor(surface: GlCanvas, onChange: () => void) {
    this.#surface = surface;
    this.#picture = new PictureTextures(surface.maxSide, onChange);
    this.#portraits = new Portraits(onChange);
  }

  /** The most pixels that a capture may have along a side. */
  get maxSide(): number {
    return this.#surface.maxSide;
  }

  /** Whether the last drawing lacked a picture or a portrait that is on its way. */
  get loading(): boolean {
    return this.#portraits.busy || this.#picture.state === 'loading';
  }

  get motion(): Motion {
    return this.#map?.motion ?? 'still';
  }

  get pictureUnreadable(): boolean {
    return this.#picture.state === 'unreadable';
  }

  /** A GM's frame builds on the one before it, unless `clear` or a player's view came between them. */
  show(content: Content): void {
    const map = this.#mapWith(content, this.#map);
    if (map !== this.#map) this.#map?.destroy();
    this.#map = map;
  }

  /** For when the picture that was last drawn has changed. `onChange` is called once it is worth drawing again. */
  refreshPicture(): void {
    this.#picture.refresh();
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
    const overlays = Array.from(layers, ([layer, shapes]) => {
      const overlay = this.#overlays.get(layer) ?? new Overlay();
      this.#overlays.set(layer, overlay);
      overlay.shapes = shapes;
      return overlay;
    });
    const picture = this.#picture.forScreen(this.#surface.renderer, shot);
    const { handles, labels } = coversOf([...layers.values()].flat(), shot.framing.scale);
    this.#labels.labels = labels;
    const drawings = [...(this.#map ? [this.#map] : []), ...overlays, this.#labels];
    this.#surface.draw(drawings, { ...shot, picture, covers: [...handles, ...labels] });
  }

  /** Draws on a new canvas, without overlays. A GM's frame must be a whole one. */
  capture(content: Content, shot: Shot): Promise<HTMLCanvasElement> {
    return this.#picture.forCapture(shot, async (picture) => {
      const [map, pass] = [this.#mapWith(content, undefined), { ...shot, picture }];
      try {
        const canvas = this.#surface.capture(map, pass);
        if (!this.#portraits.busy) return canvas;
        await this.#portraits.arrived();
        return this.#surface.capture(map, pass);
      } finally {
        map.destroy();
      }
    });
  }

  #mapWith(content: Content, current: GmMap | PlayerMap | undefined): GmMap | PlayerMap {
    if ('view' in content) {
      const map =
        current instanceof PlayerMap && current.style === content.style
          ? current
          : new PlayerMap(content.style, this.#portraits);
      map.show(content.view);
      return map;
    }
    const style = content.frame.lighting ? 'torchlight' : 'heatmap';
    const map =
      current instanceof GmMap && current.style === style ? current : new GmMap(style, content.index, this.#portraits);
    map.show(content.frame);
    return map;
  }
}
