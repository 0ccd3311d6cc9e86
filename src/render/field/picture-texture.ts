import { Container, ImageSource, type Renderer, RenderTexture, Sprite, Texture, type TextureSource } from 'pixi.js';
import { grown, intersection, rectOfBox } from '../../geometry/index.ts';
import type { Box, Picture } from '../../scene/index.ts';
import type { Framing } from '../cells/index.ts';
import type { PicturePatch, PictureSource } from '../picture-source.ts';
import { transformOf } from './transform.ts';

/** All that a shader needs of the picture: a texture that covers the screen's share of it, and the cells under that. */
export interface PictureTexture {
  readonly source: TextureSource;
  readonly rect: Picture['rect'];
  /** Changes whenever the texture does. */
  readonly version: string;
}

const OVERVIEW_SIDE = 1024;
/** As shares of the screen's longer side: how far a patch reaches past it, and how near its edge the next is asked for. */
const MARGIN = { asked: 1 / 8, least: 1 / 32 };
/** How far the screen may zoom out and in before a patch is made anew. */
const ZOOM = { least: 1 / 1.5, most: 1.1 };

const longerSide = (box: Box): number => Math.max(box.maxX - box.minX, box.maxY - box.minY);

const covers = (outer: Box, inner: Box): boolean =>
  outer.minX <= inner.minX && outer.minY <= inner.minY && outer.maxX >= inner.maxX && outer.maxY >= inner.maxY;

/** The part of a picture that is on screen, or within a share of the screen's side of it. Null if there is none. */
function boxInView(picture: PictureSource, { x, y, width, height, scale }: Framing, margin = 0): Box | null {
  const screen = { minX: x, minY: y, maxX: x + width / scale, maxY: y + height / scale };
  const box = intersection(grown(screen, margin * longerSide(screen)), picture.box);
  // A thinner strip might hold no pixel.
  return Math.min(box.maxX - box.minX, box.maxY - box.minY) > 1e-6 ? box : null;
}

interface PictureShot {
  readonly picture: PictureSource | null;
  readonly framing: Framing;
  readonly resolution: number;
}

interface Wish {
  readonly box: Box;
  readonly pixelsPerCell: number;
  readonly version: number;
}

/** One texture, whose patch is replaced. Shaders keep hold of a texture, so it outlives them all. */
class Slot {
  readonly source = new ImageSource({});
  readonly sprite = new Sprite({ texture: new Texture({ source: this.source, dynamic: true }), blendMode: 'none' });
  version = 0;
  held: (Wish & { readonly patch: PicturePatch }) | null = null;

  get texture(): PictureTexture | null {
    return (
      this.held && {
        source: this.source,
        rect: rectOfBox(this.held.patch.box),
        version: `${this.source.uid} ${this.version}`,
      }
    );
  }

  hold(held: Slot['held']): void {
    this.held?.patch.image.close();
    this.held = held;
    this.version++;
    if (!held) return this.source.unload();
    this.source.resource = held.patch.image;
    this.source.update();
    const [x, y, width, height] = rectOfBox(held.patch.box);
    this.sprite.position.set(x, y);
    this.sprite.setSize(width, height);
  }
}

/** Holds the picture only as far and as finely as the screen shows it, and a coarse whole for when the camera outruns that. */
export class PictureTextures {
  readonly #maxSide: number;
  readonly #onChange: () => void;
  readonly #overview = new Slot();
  readonly #detail = new Slot();
  readonly #both = new Container({ children: [this.#overview.sprite, this.#detail.sprite] });
  readonly #joined = RenderTexture.create({ width: 1, height: 1, dynamic: true });
  #shot: PictureShot | undefined;
  #state: 'idle' | 'loading' | 'unreadable' = 'idle';

  constructor(maxSide: number, onChange: () => void) {
    this.#maxSide = maxSide;
    this.#onChange = onChange;
  }

  get state(): 'idle' | 'loading' | 'unreadable' {
    return this.#state;
  }

  /** Gives the best that there is now, and asks for what it lacks. */
  forScreen(renderer: Renderer, shot: PictureShot): PictureTexture | null {
    const [overview, detail, { picture, framing, resolution }] = [this.#overview, this.#detail, shot];
    if (picture !== this.#shot?.picture) {
      for (const slot of [overview, detail]) slot.hold(null);
      this.#state = 'idle';
    }
    this.#shot = shot;
    if (!picture) return null;
    if (this.#state === 'idle') this.refresh();
    if (this.#isCovered(picture, framing) || !overview.held || !detail.held) return detail.texture ?? overview.texture;
    const { x, y, width, height, scale } = framing;
    this.#joined.resize(width, height, resolution);
    const transform = transformOf(framing);
    renderer.render({ container: this.#both, transform, target: this.#joined, clearColor: [0, 0, 0, 0] });
    return {
      source: this.#joined.source,
      rect: [x, y, width / scale, height / scale],
      version: `both ${overview.version} ${detail.version}`,
    };
  }

  /** Lends `use` a texture for one drawing, and leaves the screen's alone. */
  async forCapture<Result>(
    { picture, framing, resolution }: PictureShot,
    use: (texture: PictureTexture | null) => Promise<Result>,
  ): Promise<Result> {
    const slot = new Slot();
    const box = picture && boxInView(picture, framing, MARGIN.least);
    try {
      const wish = box && { box, pixelsPerCell: framing.scale * resolution, version: picture.version };
      // The screen says that a picture cannot be read.
      if (wish) slot.hold(await this.#load(picture, wish).catch(() => null));
      return await use(slot.texture);
    } finally {
      slot.hold(null);
    }
  }

  /** Asks for the next patch that the last shot lacks. One is under way at a time, so a drag never queues up. */
  refresh(): void {
    if (!this.#shot?.picture || this.#state === 'loading') return;
    const { picture, framing, resolution } = this.#shot;
    const pixelsPerCell = framing.scale * resolution;
    const { version, box } = picture;
    const [near, overview, detail] = [
      boxInView(picture, framing, MARGIN.least),
      this.#overview.held,
      this.#detail.held,
    ];
    const zoom = pixelsPerCell / (detail?.pixelsPerCell ?? Infinity);
    const isGood = detail?.version === version && zoom >= ZOOM.least && zoom <= ZOOM.most;
    if (near && !(isGood && covers(detail.box, near))) {
      this.#ask(picture, this.#detail, {
        box: boxInView(picture, framing, MARGIN.asked) as Box,
        pixelsPerCell,
        version,
      });
    } else if (!overview || (overview.version !== version && !this.#isCovered(picture, framing))) {
      this.#ask(picture, this.#overview, { box, pixelsPerCell: OVERVIEW_SIDE / longerSide(box), version });
    }
  }

  #isCovered(picture: PictureSource, framing: Framing): boolean {
    const [seen, { held }] = [boxInView(picture, framing), this.#detail];
    return !seen || (held !== null && covers(held.box, seen));
  }

  #ask(picture: PictureSource, slot: Slot, wish: Wish): void {
    const finish = (held: Slot['held']): void => {
      if (picture !== this.#shot?.picture) return held?.patch.image.close();
      slot.hold(held);
      this.#state = held ? 'idle' : 'unreadable';
      this.#onChange();
    };
    this.#state = 'loading';
    this.#load(picture, wish).then(finish, () => finish(null));
  }

  async #load(picture: PictureSource, wish: Wish): Promise<Slot['held']> {
    // A patch is rounded outward to whole pixels.
    const most = (0.9 * this.#maxSide) / longerSide(wish.box);
    return { ...wish, patch: await picture.patch(wish.box, Math.min(wish.pixelsPerCell, most)) };
  }
}
