import {
  type BLEND_MODES,
  Buffer,
  BufferUsage,
  Container,
  Geometry,
  type GlProgram,
  Mesh,
  type Renderer,
  RenderTarget,
  Shader,
  TextureSource,
  UniformGroup,
} from 'pixi.js';
import { rectOfBox } from '../../geometry/index.ts';
import type { Box } from '../../scene/index.ts';

/** Starts the vertex shader of anything that is drawn into a `BoxTexture`. */
export const IN_TARGET = /* glsl */ `
uniform vec4 uTargetRect;
in vec2 aPosition;
out vec2 vCell;
out vec2 vInTarget;

void place() {
  vCell = aPosition;
  vInTarget = (aPosition - uTargetRect.xy) / uTargetRect.zw;
  gl_Position = vec4(vInTarget * 2.0 - 1.0, 0.0, 1.0);
}`;

export const PLAIN_VERTEX = `${IN_TARGET}\nvoid main() { place(); }`;

/** By name, the floats that each attribute has. */
type Layout = Readonly<Record<string, 1 | 2 | 3 | 4>>;
type Resources = Readonly<Record<string, TextureSource | UniformGroup>>;

/** Triangles in one buffer, which is filled anew when they change. */
export class Triangles {
  readonly geometry: Geometry;
  readonly #buffer: Buffer;
  readonly #floats: number;

  constructor(layout: Layout = { aPosition: 2 }) {
    this.#floats = Object.values(layout).reduce((sum: number, floats) => sum + floats, 0);
    const buffer = new Buffer({
      data: new Float32Array(3 * this.#floats),
      usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
    });
    let offset = 0;
    const attributes = Object.entries(layout).map(([name, floats]) => {
      const format = floats === 1 ? 'float32' : `float32x${floats}`;
      return [name, { buffer, format, stride: 4 * this.#floats, offset: 4 * ((offset += floats) - floats) }];
    });
    this.#buffer = buffer;
    this.geometry = new Geometry({ attributes: Object.fromEntries(attributes) });
  }

  fill(vertices: Float32Array): void {
    // An empty buffer cannot be drawn.
    this.#buffer.data = vertices.length > 0 ? vertices : new Float32Array(3 * this.#floats);
  }

  destroy(): void {
    this.geometry.destroy(true);
  }
}

/** Some triangles, and how they are drawn. */
export interface Coat {
  readonly triangles: Triangles;
  readonly program: GlProgram;
  readonly resources?: Resources;
  readonly blend?: BLEND_MODES;
}

/** A texture that covers a box of cells, and is drawn into. */
export class BoxTexture {
  readonly source: TextureSource;
  readonly uniforms = new UniformGroup({ uTargetRect: { value: new Float32Array(4), type: 'vec4<f32>' } });
  readonly #target: RenderTarget;
  // PixiJS ignores the blend mode of the very container that it is told to render.
  readonly #stage = new Container();
  readonly #meshes: { readonly coat: Coat; readonly mesh: Mesh<Geometry, Shader> }[] = [];

  /** With `keepsNearest`, of all that is drawn on a texel, that with the least depth stays. */
  constructor(scaleMode: 'nearest' | 'linear', keepsNearest = false) {
    this.source = new TextureSource({ width: 1, height: 1, scaleMode, autoGarbageCollect: false });
    this.#target = new RenderTarget({ colorTextures: [this.source], depth: keepsNearest });
  }

  cover(box: Box, width: number, height: number): void {
    this.source.resize(Math.max(1, Math.round(width)), Math.max(1, Math.round(height)));
    this.uniforms.uniforms.uTargetRect.set(rectOfBox(box));
    this.uniforms.update();
  }

  draw(renderer: Renderer, coats: readonly Coat[], clearColor = [0, 0, 0, 0]): void {
    const isSame = (coat: Coat, old: Coat | undefined): boolean =>
      coat.triangles === old?.triangles &&
      coat.program === old.program &&
      Object.entries(coat.resources ?? {}).every(([name, resource]) => resource === old.resources?.[name]);
    const kept = coats.findIndex((coat, index) => !isSame(coat, this.#meshes[index]?.coat));
    this.#dropFrom(kept < 0 ? coats.length : kept);
    for (const coat of coats.slice(this.#meshes.length)) {
      const shader = new Shader({ glProgram: coat.program, resources: { target: this.uniforms, ...coat.resources } });
      const mesh = this.#stage.addChild(new Mesh({ geometry: coat.triangles.geometry, shader }));
      mesh.blendMode = coat.blend ?? 'none';
      mesh.state.depthTest = mesh.state.depthMask = this.#target.depth;
      this.#meshes.push({ coat, mesh });
    }
    this.render(renderer, this.#stage, clearColor);
  }

  render(renderer: Renderer, container: Container, clearColor = [0, 0, 0, 0]): void {
    renderer.render({ container, target: this.#target, clear: true, clearColor });
  }

  /** Call for all targets before any is destroyed, as their shaders hold each other's textures. */
  release(): void {
    this.#dropFrom(0);
  }

  destroy(): void {
    this.#stage.destroy();
    this.#target.destroy();
    this.source.destroy();
  }

  #dropFrom(index: number): void {
    for (const { mesh } of this.#meshes.splice(index)) {
      const { shader } = mesh;
      mesh.destroy();
      shader?.destroy();
    }
  }
}
