import {
  BufferImageSource,
  Container,
  Geometry,
  type GlProgram,
  Mesh,
  type Renderer,
  Shader,
  Texture,
  type TextureSource,
  UniformGroup,
} from 'pixi.js';
import type { Scale } from '../../rules/index.ts';
import {
  BYTES_PER_TEXEL,
  type CellFrame,
  heatPalette,
  pasteUpdate,
  type Style,
  TILE_TEXELS,
  type Tile,
} from '../cells/index.ts';
import type { Pass } from '../drawing.ts';
import { digitsTexture, floorTexture } from './materials.ts';
import { type Feature, tileProgram } from './shaders.ts';
import { ShadowMask } from './shadow-mask.ts';
import { transformOf } from './transform.ts';

const NUMBERS_FROM_SCALE = 26;
const GRID_FADES_IN = { from: 6, to: 18 };

interface HeldTile {
  readonly bytes: Uint8Array;
  readonly cells: TextureSource;
  readonly mesh: Mesh<Geometry, Shader>;
}

function byteTexture(resource: Uint8Array, width: number, height: number): TextureSource {
  const format = resource.length === width * height ? 'r8unorm' : 'rgba8unorm';
  const alphaMode = 'no-premultiply-alpha';
  return new BufferImageSource({ resource, width, height, format, scaleMode: 'nearest', alphaMode });
}

function quadOf({ box, x, y, stride }: Tile): Geometry {
  const aPosition = [box.minX, box.minY, box.maxX, box.minY, box.maxX, box.maxY, box.minX, box.maxY];
  const aTexel = aPosition.map((cell, axis) => (cell - (axis % 2 ? y : x)) / stride);
  return new Geometry({ attributes: { aPosition, aTexel }, indexBuffer: [0, 1, 2, 0, 2, 3] });
}

/** The cells of a map, as a few textured squares. */
export class CellLayer {
  readonly root = new Container();
  readonly #tiles = new Map<string, HeldTile>();
  readonly #paletteBytes = new Uint8Array(256 * 4);
  readonly #palette = byteTexture(this.#paletteBytes, 256, 1);
  readonly #mask = new ShadowMask();
  readonly #uniforms = new UniformGroup({
    uScreen: { value: new Float32Array(2), type: 'vec2<f32>' },
    uPictureRect: { value: new Float32Array(4), type: 'vec4<f32>' },
    uScale: { value: 1, type: 'f32' },
    uGrid: { value: 0, type: 'f32' },
  });
  #style: Style = 'heatmap';
  #soft = false;

  show({ style, tiles, updates, shadows }: CellFrame, scale: Scale): void {
    const wanted = new Set(tiles.map((tile) => tile.key));
    for (const key of this.#tiles.keys()) if (style !== this.#style || !wanted.has(key)) this.#drop(key);
    for (const tile of tiles) {
      if (this.#tiles.has(tile.key)) continue;
      const bytes = new Uint8Array(TILE_TEXELS ** 2 * BYTES_PER_TEXEL[style]);
      const mesh = this.root.addChild(new Mesh<Geometry, Shader>({ geometry: quadOf(tile) }));
      const cells = byteTexture(bytes, TILE_TEXELS, TILE_TEXELS);
      this.#tiles.set(tile.key, { bytes, cells, mesh });
    }
    for (const update of updates) {
      const { bytes, cells } = this.#tiles.get(update.key) as HeldTile;
      pasteUpdate(bytes, update);
      cells.update();
    }
    this.#paletteBytes.set(heatPalette(scale));
    this.#palette.update();
    this.#style = style;
    this.#soft = shadows !== null;
    if (shadows) this.#mask.show(shadows);
  }

  /** Gets ready to be rendered. */
  prepare(renderer: Renderer, { framing, resolution, grid, picture }: Pass): void {
    if (this.#soft) this.#mask.draw(renderer, framing, resolution);
    this.root.setFromMatrix(transformOf(framing));
    const { uniforms } = this.#uniforms;
    uniforms.uScreen.set([framing.width, framing.height]);
    uniforms.uPictureRect.set(picture?.rect ?? [0, 0, 1, 1]);
    uniforms.uScale = framing.scale;
    const gridStrength = (framing.scale - GRID_FADES_IN.from) / (GRID_FADES_IN.to - GRID_FADES_IN.from);
    uniforms.uGrid = grid ? Math.min(Math.max(gridStrength, 0), 1) : 0;

    const features: Feature[] = [];
    if (picture) features.push('PICTURE');
    if (this.#soft) features.push('SOFT');
    if (this.#style === 'heatmap' && framing.scale >= NUMBERS_FROM_SCALE) features.push('NUMBERS');
    const program = tileProgram(this.#style, features);
    for (const tile of this.#tiles.values()) this.#shade(tile, program, picture?.source ?? Texture.EMPTY.source);
  }

  destroy(): void {
    for (const key of this.#tiles.keys()) this.#drop(key);
    this.#mask.destroy();
    this.#palette.destroy();
    this.root.destroy();
  }

  #shade({ mesh, cells }: HeldTile, glProgram: GlProgram, uPicture: TextureSource): void {
    const old = mesh.shader;
    if (old?.glProgram === glProgram && old.resources.uPicture === uPicture) return;
    const ofStyle =
      this.#style === 'heatmap'
        ? { uPalette: this.#palette, uDigits: digitsTexture() }
        : { uFloor: floorTexture(), uShadows: this.#mask.source };
    mesh.shader = new Shader({ glProgram, resources: { pass: this.#uniforms, uCells: cells, uPicture, ...ofStyle } });
    old?.destroy();
  }

  #drop(key: string): void {
    const { mesh, cells } = this.#tiles.get(key) as HeldTile;
    const { geometry, shader } = mesh;
    mesh.destroy();
    shader?.destroy();
    geometry.destroy(true);
    cells.destroy();
    this.#tiles.delete(key);
  }
}
