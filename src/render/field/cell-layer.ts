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
import { clamp, holdsCell } from '../../geometry/index.ts';
import type { Scale } from '../../rules/index.ts';
import {
  BYTES_PER_TEXEL,
  type CellFrame,
  heatPalette,
  LOAN_VERTEX_FLOATS,
  pasteUpdate,
  type Style,
  type Tile,
  TILE_TEXELS,
} from '../cells/index.ts';
import type { Pass } from '../drawing.ts';
import { digitsTexture, floorTexture } from './materials.ts';
import { type Feature, tileProgram } from './shaders.ts';
import { ShadowMask } from './shadow-mask.ts';
import { transformOf } from './transform.ts';

const NUMBERS_FROM_SCALE = 26;
const GRID_FADES_IN = { from: 6, to: 18 };

type TileMesh = Mesh<Geometry, Shader>;
type LoanKind = Extract<Feature, 'SLIVERS' | 'STUBS'>;

interface HeldTile {
  readonly tile: Tile;
  readonly bytes: Uint8Array;
  readonly cells: TextureSource;
  readonly square: TileMesh;
  /** What its cells lend, which may lie over another tile. */
  readonly loans: Map<LoanKind, TileMesh>;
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

/** The loans that a tile's cells make, or null if there are none. */
function loansOf({ box, x, y }: Tile, vertices: Float32Array): Geometry | null {
  const [aPosition, aTexel]: number[][] = [[], []];
  for (let at = 0; at < vertices.length; at += LOAN_VERTEX_FLOATS) {
    if (!holdsCell(box, vertices[at + 2], vertices[at + 3])) continue;
    aPosition.push(vertices[at], vertices[at + 1]);
    aTexel.push(vertices[at + 2] + 0.5 - x, vertices[at + 3] + 0.5 - y);
  }
  return aPosition.length > 0 ? new Geometry({ attributes: { aPosition, aTexel } }) : null;
}

function destroyMesh(mesh: TileMesh): void {
  const { geometry, shader } = mesh;
  mesh.destroy();
  shader?.destroy();
  geometry.destroy(true);
}

/** The cells of a map, as a few textured squares. */
export class CellLayer {
  readonly root = new Container();
  readonly #squares = this.root.addChild(new Container());
  readonly #loans = this.root.addChild(new Container());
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
      const square = this.#squares.addChild(new Mesh<Geometry, Shader>({ geometry: quadOf(tile) }));
      const cells = byteTexture(bytes, TILE_TEXELS, TILE_TEXELS);
      this.#tiles.set(tile.key, { tile, bytes, cells, square, loans: new Map() });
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
    this.#loans.visible = shadows !== null;
    if (shadows?.walls) this.#lend('SLIVERS', shadows.walls.slivers);
    if (shadows) this.#lend('STUBS', shadows.stubs);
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
    uniforms.uGrid = grid ? clamp(gridStrength, 0, 1) : 0;

    const features: Feature[] = [];
    if (picture) features.push('PICTURE');
    if (this.#style === 'heatmap' && framing.scale >= NUMBERS_FROM_SCALE) features.push('NUMBERS');
    const uPicture = picture?.source ?? Texture.EMPTY.source;
    const program = tileProgram(this.#style, this.#soft ? [...features, 'SOFT'] : features);
    for (const { square, cells, loans } of this.#tiles.values()) {
      this.#shade(square, cells, program, uPicture);
      for (const [kind, mesh] of loans)
        this.#shade(mesh, cells, tileProgram(this.#style, [...features, kind]), uPicture);
    }
  }

  destroy(): void {
    for (const key of this.#tiles.keys()) this.#drop(key);
    this.#mask.destroy();
    this.#palette.destroy();
    this.root.destroy({ children: true });
  }

  #lend(kind: LoanKind, vertices: Float32Array): void {
    for (const { tile, loans } of this.#tiles.values()) {
      const [old, geometry] = [loans.get(kind), loansOf(tile, vertices)];
      if (old) destroyMesh(old);
      if (geometry) loans.set(kind, this.#loans.addChild(new Mesh<Geometry, Shader>({ geometry })));
      else loans.delete(kind);
    }
  }

  #shade(mesh: TileMesh, cells: TextureSource, glProgram: GlProgram, uPicture: TextureSource): void {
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
    const { square, cells, loans } = this.#tiles.get(key) as HeldTile;
    for (const mesh of [square, ...loans.values()]) destroyMesh(mesh);
    cells.destroy();
    this.#tiles.delete(key);
  }
}
