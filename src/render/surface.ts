// Replaces the code that PixiJS would generate at run time, which a strict Content-Security-Policy forbids.
import 'pixi.js/unsafe-eval';
import { Container, RenderTexture, Ticker, WebGLRenderer } from 'pixi.js';
import type { Drawing, Pass } from './drawing.ts';
import { BACKGROUND } from './theme.ts';

/** A texture of this side already takes 256 MiB. */
const LARGEST_TEXTURE = 8192;

/** In pixels a side. */
const CAPTURED_AT_ONCE = 2048;

/** A canvas with WebGL behind it. It draws when asked to, and never in a loop. */
export class GlCanvas {
  readonly renderer: WebGLRenderer;
  readonly #stage = new Container();
  /** The longest side that a texture may have here. */
  readonly maxSide: number;

  /** Null when the browser gives no WebGL 2. */
  static async on(canvas: HTMLCanvasElement): Promise<GlCanvas | null> {
    const options = { alpha: false, antialias: true, depth: false, stencil: true, preserveDrawingBuffer: true };
    const context = canvas.getContext('webgl2', options) as WebGL2RenderingContext | null;
    if (!context) return null;
    const renderer = new WebGLRenderer();
    await renderer.init({ canvas, context, background: BACKGROUND, skipExtensionImports: true });
    // PixiJS would wake the page on every frame, only to look for things to free.
    Ticker.system.stop();
    return new GlCanvas(renderer);
  }

  private constructor(renderer: WebGLRenderer) {
    this.renderer = renderer;
    this.maxSide = Math.min(renderer.gl.getParameter(renderer.gl.MAX_TEXTURE_SIZE), LARGEST_TEXTURE);
  }

  get isLost(): boolean {
    return this.renderer.gl.isContextLost();
  }

  /** Draws on the canvas, the first drawing lowest. */
  draw(drawings: readonly Drawing[], pass: Pass): void {
    const { framing, resolution } = pass;
    const { renderer } = this;
    const { width, height } = renderer.screen;
    if (
      Math.abs(width - framing.width) + Math.abs(height - framing.height) >= 1 ||
      renderer.resolution !== resolution
    ) {
      renderer.resize(framing.width, framing.height, resolution);
    }
    for (const drawing of drawings) drawing.prepare(renderer, pass);
    const roots = drawings.map(({ root }) => root);
    const { children } = this.#stage;
    if (roots.length !== children.length || roots.some((root, index) => root !== children[index])) {
      this.#stage.removeChildren();
      for (const root of roots) this.#stage.addChild(root);
    }
    renderer.render(this.#stage);
  }

  /** Draws on a new canvas, and leaves the screen as it is. A large one is drawn in parts, as each needs several textures. */
  capture(drawing: Drawing, pass: Pass): HTMLCanvasElement {
    const { framing, resolution } = pass;
    const [width, height] = [framing.width, framing.height].map((side) => Math.max(1, Math.round(side * resolution)));
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const perCell = framing.scale * resolution;
    // A wall takes its light from up to a cell away.
    const margin = Math.max(width, height) > CAPTURED_AT_ONCE ? Math.ceil(perCell) : 0;
    for (let top = 0; top < height; top += CAPTURED_AT_ONCE) {
      for (let left = 0; left < width; left += CAPTURED_AT_ONCE) {
        const [across, down] = [width - left, height - top].map((rest) => Math.min(rest, CAPTURED_AT_ONCE));
        const size = { width: (across + 2 * margin) / resolution, height: (down + 2 * margin) / resolution };
        const part = {
          ...framing,
          ...size,
          x: framing.x + (left - margin) / perCell,
          y: framing.y + (top - margin) / perCell,
        };
        const target = RenderTexture.create({ ...size, resolution, antialias: true });
        drawing.prepare(this.renderer, { ...pass, framing: part });
        this.renderer.render({ container: drawing.root, target, clearColor: BACKGROUND });
        const drawn = this.renderer.extract.canvas(target) as HTMLCanvasElement;
        canvas.getContext('2d')?.drawImage(drawn, margin, margin, across, down, left, top, across, down);
        target.destroy(true);
      }
    }
    return canvas;
  }
}
