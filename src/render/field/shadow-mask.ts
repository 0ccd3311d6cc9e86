import {
  Buffer,
  BufferUsage,
  Container,
  Geometry,
  Mesh,
  type Renderer,
  RenderTexture,
  Shader,
  type TextureSource,
} from 'pixi.js';
import { type Framing, SHADOW_VERTEX_FLOATS, type Shadows } from '../cells/index.ts';
import { shadowProgram } from './shaders.ts';
import { transformOf } from './transform.ts';

type Caster = 'walls' | 'creases';

/** The triangles of some `Shadows`, drawn into a texture as large as the screen. */
export class ShadowMask {
  readonly #target = RenderTexture.create({ width: 1, height: 1, scaleMode: 'nearest', dynamic: true });
  readonly #shader = new Shader({ glProgram: shadowProgram() });
  // PixiJS ignores the blend mode of the very container that it is told to render.
  readonly #stage = new Container();
  readonly #meshes = new Map<Caster, Mesh<Geometry, Shader>>();

  #drawnFor = '';

  get source(): TextureSource {
    return this.#target.source;
  }

  show({ walls, creases }: Shadows): void {
    if (walls) this.#replace('walls', walls.mask);
    this.#replace('creases', creases);
    this.#drawnFor = '';
  }

  draw(renderer: Renderer, framing: Framing, resolution: number): void {
    const drawnFor = JSON.stringify([framing, resolution]);
    if (drawnFor === this.#drawnFor) return;
    this.#drawnFor = drawnFor;
    this.#target.resize(framing.width, framing.height, resolution);
    const transform = transformOf(framing);
    renderer.render({ container: this.#stage, transform, target: this.#target, clearColor: [0, 0, 0, 0] });
  }

  destroy(): void {
    for (const caster of this.#meshes.keys()) this.#drop(caster);
    this.#stage.destroy();
    this.#shader.destroy();
    this.#target.destroy(true);
  }

  #replace(caster: Caster, vertices: Float32Array): void {
    this.#drop(caster);
    this.#meshes.set(caster, this.#meshOf(vertices));
  }

  #drop(caster: Caster): void {
    const mesh = this.#meshes.get(caster);
    const geometry = mesh?.geometry;
    mesh?.destroy();
    geometry?.destroy(true);
  }

  #meshOf(vertices: Float32Array): Mesh<Geometry, Shader> {
    // An empty buffer cannot be drawn, and the mask must still be cleared.
    const data = vertices.length > 0 ? vertices : new Float32Array(3 * SHADOW_VERTEX_FLOATS);
    const buffer = new Buffer({ data, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
    const stride = SHADOW_VERTEX_FLOATS * Float32Array.BYTES_PER_ELEMENT;
    const geometry = new Geometry({
      attributes: {
        aPosition: { buffer, format: 'float32x2', stride, offset: 0 },
        aChannel: { buffer, format: 'float32', stride, offset: 8 },
        aFade: { buffer, format: 'float32x4', stride, offset: 12 },
      },
    });
    const mesh = new Mesh({ geometry, shader: this.#shader });
    mesh.blendMode = 'max';
    return this.#stage.addChild(mesh);
  }
}
