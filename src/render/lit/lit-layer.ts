import {
  Container,
  type Geometry,
  Mesh,
  type Renderer,
  Shader,
  Texture,
  UniformGroup,
  type WebGLRenderer,
} from 'pixi.js';
import { cellBox, grown, intersection, rectOfBox } from '../../geometry/index.ts';
import { type Box, type DistanceRule, GROUND_KINDS } from '../../scene/index.ts';
import {
  BYTES_PER_TEXEL,
  type CellFrame,
  CLEAR_AIR,
  DETAIL,
  type Lighting,
  PROFILE_TEXELS,
  type Relief,
  smoothstep,
  trianglesOfBox,
} from '../cells/index.ts';
import { gridStrengthOf, type Pass } from '../drawing.ts';
import { noiseTexture } from '../field/materials.ts';
import { byteTexture, TileTextures } from '../field/tile-textures.ts';
import { BACKGROUND_RGB, composeProgram, flickerProgram } from './compose-shader.ts';
import { farGroundProgram, groundProgram } from './ground-shaders.ts';
import {
  blurProgram,
  LIGHT_LAYOUT,
  lightProgram,
  maskProgram,
  tileProgram,
  WALL_LAYOUT,
  wallProgram,
} from './light-shaders.ts';
import { type Coat, BoxTexture, Triangles } from './target.ts';

/** What the straight, the longer and the shorter way each add to a distance. */
const DISTANCE_WEIGHTS: Record<DistanceRule, number[]> = {
  euclidean: [1, 0, 0],
  '5-5-5': [0, 1, 0],
  '5-10-5': [0, 1, 0.46],
};

/** In radians a second, and as a share of a flame's light. */
const FLICKER = { speeds: [5.3, 8.9, 15.7], strength: 0.06 };
/** The flicker is worked out at the corners of so many squares each way. */
const FLICKER_SQUARES = 12;
const EDGE_TEXELS_TO_A_CELL = 4;

function flickerGrid(): Float32Array {
  const corners = Array.from({ length: FLICKER_SQUARES ** 2 }, (_, i) =>
    trianglesOfBox(cellBox(i % FLICKER_SQUARES, Math.floor(i / FLICKER_SQUARES))),
  );
  return Float32Array.from(corners.flat(), (squares) => squares / FLICKER_SQUARES);
}

/** What must be drawn again, each with all before it. */
const STALE = { nothing: 0, composed: 1, light: 2, relief: 3 } as const;

/**
 * The Torchlight view. The ground, the walls and the lights are each drawn into a texture and composed into one more,
 * and only what a change has touched is drawn again.
 */
export class LitLayer {
  readonly root = new Container();
  readonly #tiles = new TileTextures(BYTES_PER_TEXEL.torchlight);
  readonly #targets = {
    levels: new BoxTexture('linear'),
    traits: new BoxTexture('linear'),
    ground: new BoxTexture('nearest'),
    walls: new BoxTexture('nearest', true),
    masks: new BoxTexture('linear'),
    hues: new BoxTexture('linear'),
    sharpEdges: new BoxTexture('linear'),
    edges: new BoxTexture('linear'),
    composed: new BoxTexture('nearest'),
  };
  readonly #shapes = {
    whole: new Triangles(),
    cells: new Triangles(),
    lights: new Triangles(LIGHT_LAYOUT),
    walls: new Triangles(WALL_LAYOUT),
    fills: new Triangles(),
    seen: new Triangles(),
    remembered: new Triangles(),
    gloom: new Triangles(),
    banks: new Triangles(),
    firm: new Triangles(),
    flicker: new Triangles(),
  };
  readonly #grounds = new Map(GROUND_KINDS.map((kind) => [kind, new Triangles()]));
  readonly #profiles = byteTexture(new Uint8Array(4 * PROFILE_TEXELS), PROFILE_TEXELS, 1, 'linear');
  readonly #uniforms = new UniformGroup({
    uCellsRect: { value: new Float32Array(4), type: 'vec4<f32>' },
    uPictureRect: { value: new Float32Array(4), type: 'vec4<f32>' },
    uFlicker: { value: new Float32Array(4), type: 'vec4<f32>' },
    uDistanceRule: { value: new Float32Array(3), type: 'vec3<f32>' },
    uHalfPixel: { value: new Float32Array(2), type: 'vec2<f32>' },
    uScale: { value: 1, type: 'f32' },
    uGrid: { value: 0, type: 'f32' },
    uByCells: { value: 0, type: 'f32' },
    uHalf: { value: 0, type: 'f32' },
  });
  readonly #screen: Mesh<Geometry, Shader>;
  #shown: { readonly lighting: Lighting; readonly relief: Relief; readonly stride: number } | undefined;
  #areCellsStale = true;
  #stale: number = STALE.relief;
  #drawnFor = { view: '', finish: '' };

  constructor() {
    const { composed } = this.#targets;
    this.#shapes.flicker.fill(flickerGrid());
    const resources = { target: composed.uniforms, pass: this.#uniforms, uComposed: composed.source };
    const shader = new Shader({ glProgram: flickerProgram(), resources });
    this.#screen = this.root.addChild(new Mesh({ geometry: this.#shapes.flicker.geometry, shader }));
    this.#screen.blendMode = 'none';
  }

  /** Whether what it last drew has flames that would flicker. */
  get flickers(): boolean {
    return this.#shown?.lighting.lights.flickers === true && this.#uniforms.uniforms.uByCells < 1;
  }

  show(frame: CellFrame, lighting: Lighting): void {
    const { lights, sight } = lighting;
    const shapes = this.#shapes;
    const relief = lighting.relief ?? (this.#shown?.relief as Relief);
    this.#shown = {
      lighting,
      relief,
      stride: frame.tiles[0]?.stride ?? Math.ceil((lighting.box.maxX - lighting.box.minX) / 1024),
    };
    this.#tiles.show(frame);
    this.#areCellsStale = true;
    this.#stale = Math.max(this.#stale, lighting.relief ? STALE.relief : STALE.light);
    shapes.lights.fill(lights.vertices);
    this.#profiles.resource = lights.profiles;
    this.#profiles.resize(PROFILE_TEXELS, lights.profiles.length / 4 / PROFILE_TEXELS);
    this.#profiles.update();
    if (sight)
      for (const part of ['seen', 'remembered', 'gloom', 'banks', 'firm'] as const) shapes[part].fill(sight[part]);
    if (!lighting.relief) return;
    shapes.walls.fill(relief.walls);
    shapes.fills.fill(relief.fills);
    for (const { kind, vertices } of relief.grounds) this.#grounds.get(kind)?.fill(vertices);
  }

  /** Gets ready to be rendered. */
  prepare(renderer: Renderer, pass: Pass): void {
    if (!this.#shown) return;
    const { lighting, relief, stride } = this.#shown;
    const { framing, resolution, picture, seconds } = pass;
    const drawnFor = {
      view: JSON.stringify([framing, resolution, !picture]),
      finish: `${pass.grid} ${picture?.version} ${picture?.rect.join()}`,
    };
    if (drawnFor.view !== this.#drawnFor.view) this.#stale = STALE.relief;
    else if (drawnFor.finish !== this.#drawnFor.finish) this.#stale = Math.max(this.#stale, STALE.composed);
    this.#drawnFor = drawnFor;

    const { uniforms } = this.#uniforms;
    uniforms.uFlicker.set(
      seconds === null
        ? [0, 0, 0, 0]
        : [...FLICKER.speeds.map((speed) => (speed * seconds) % (2 * Math.PI)), FLICKER.strength],
    );
    this.#screen.scale.set(framing.width, framing.height);
    if (this.#stale === STALE.nothing) return;
    // In bytes, the sum of many lights runs over and turns white.
    if ((renderer as WebGLRenderer).gl.getExtension('EXT_color_buffer_float'))
      this.#targets.hues.source.format = 'rgba16float';
    this.#frame(pass, lighting);
    if (this.#areCellsStale) this.#drawCells(renderer, lighting, stride);
    if (this.#stale >= STALE.relief) this.#drawRelief(renderer, pass, relief);
    if (this.#stale >= STALE.light) this.#drawLights(renderer, lighting);
    this.#compose(renderer, lighting, relief, pass);
    [this.#stale, this.#areCellsStale] = [STALE.nothing, false];
  }

  destroy(): void {
    const targets = Object.values(this.#targets);
    const { shader } = this.#screen;
    this.root.destroy({ children: true });
    shader?.destroy();
    for (const target of targets) target.release();
    for (const part of [
      this.#tiles,
      ...targets,
      ...Object.values(this.#shapes),
      ...this.#grounds.values(),
      this.#profiles,
    ])
      part.destroy();
  }

  #frame(pass: Pass, { box, lights }: Lighting): void {
    const {
      framing: { x, y, scale, width, height },
      resolution,
      picture,
    } = pass;
    const { ground, walls, masks, hues, composed } = this.#targets;
    const screen: Box = { minX: x, minY: y, maxX: x + width / scale, maxY: y + height / scale };
    const [across, down] = [width * resolution, height * resolution];
    for (const target of [walls, masks, composed]) target.cover(screen, across, down);
    ground.cover(screen, picture ? 1 : across, picture ? 1 : down);
    hues.cover(screen, across / 2, down / 2);
    this.#shapes.whole.fill(new Float32Array(trianglesOfBox(intersection(box, grown(screen, 1)))));
    const { uniforms } = this.#uniforms;
    uniforms.uPictureRect.set(picture?.rect ?? [0, 0, 1, 1]);
    uniforms.uDistanceRule.set(DISTANCE_WEIGHTS[lights.distance]);
    uniforms.uHalfPixel.set([0.5 / across, 0.5 / down]);
    uniforms.uScale = scale * resolution;
    uniforms.uGrid = gridStrengthOf(pass);
    uniforms.uByCells = Math.max(lights.byCells, smoothstep(DETAIL.shapes * 1.5, DETAIL.shapes, scale));
  }

  /** Puts the tiles together, so that cells can be blended and read from anywhere. */
  #drawCells(renderer: Renderer, { box, sight }: Lighting, stride: number): void {
    const { levels, traits, sharpEdges, edges } = this.#targets;
    const [minX, minY] = [box.minX, box.minY].map((cell) => Math.floor(cell / stride) * stride);
    const [width, height] = [box.maxX - minX, box.maxY - minY].map((cells) => Math.max(1, Math.ceil(cells / stride)));
    const cells = { minX, minY, maxX: minX + width * stride, maxY: minY + height * stride };
    this.#uniforms.uniforms.uCellsRect.set(rectOfBox(cells));
    for (const [half, target] of [levels, traits].entries()) {
      target.cover(cells, width, height);
      for (const { square, cells: uCells } of this.#tiles.held) {
        square.shader ??= new Shader({
          glProgram: tileProgram(),
          resources: { target: levels.uniforms, pass: this.#uniforms, uCells },
        });
        square.blendMode = 'none';
      }
      this.#uniforms.uniforms.uHalf = half;
      target.render(renderer, this.#tiles.root, [0, 0, half * (CLEAR_AIR / 255), 0]);
    }
    if (!sight) return;
    const shapes = this.#shapes;
    const fineness = Math.min(EDGE_TEXELS_TO_A_CELL, Math.ceil(512 / Math.max(width, height)));
    for (const target of [sharpEdges, edges]) target.cover(cells, width * fineness, height * fineness);
    const known = [shapes.remembered, shapes.firm].map((triangles) => maskOf(triangles, 'r'));
    sharpEdges.draw(renderer, [...known, maskOf(shapes.gloom, 'g'), maskOf(shapes.banks, 'b')]);
    shapes.cells.fill(new Float32Array(trianglesOfBox(cells)));
    edges.draw(renderer, [
      { triangles: shapes.cells, program: blurProgram(), resources: { uSharp: sharpEdges.source } },
    ]);
  }

  #drawRelief(renderer: Renderer, { framing, picture }: Pass, { rock, backdrop, grounds }: Relief): void {
    const [{ ground, walls, traits }, { whole }] = [this.#targets, this.#shapes];
    const resources = { pass: this.#uniforms, uNoise: noiseTexture(), uTraits: traits.source };
    walls.draw(renderer, [{ triangles: this.#shapes.walls, program: wallProgram(rock), resources }], [0.5, 0.5, 0, 1]);
    if (picture) return;
    if (framing.scale < DETAIL.shapes)
      return ground.draw(renderer, [{ triangles: whole, program: farGroundProgram(), resources }]);
    const patches = grounds.map(
      ({ kind }): Coat => ({
        triangles: this.#grounds.get(kind) as Triangles,
        program: groundProgram(kind, true),
        resources,
        blend: 'normal',
      }),
    );
    ground.draw(renderer, [{ triangles: whole, program: groundProgram(backdrop, false), resources }, ...patches]);
  }

  #drawLights(renderer: Renderer, { sight }: Lighting): void {
    const { lights: triangles, fills, seen, remembered } = this.#shapes;
    const resources = { pass: this.#uniforms, uProfiles: this.#profiles };
    this.#targets.hues.draw(renderer, [{ triangles, program: lightProgram('hue'), resources, blend: 'add' }]);
    this.#targets.masks.draw(renderer, [
      { triangles, program: lightProgram('level'), resources, blend: 'max' },
      maskOf(fills, 'a'),
      ...(sight ? [maskOf(seen, 'g'), maskOf(remembered, 'b')] : []),
    ]);
  }

  #compose(renderer: Renderer, { sight, hasVeils }: Lighting, { rock }: Relief, { picture, marks }: Pass): void {
    const { composed, ground, walls, masks, hues, levels, traits, edges } = this.#targets;
    const program = composeProgram({
      PLAYER: sight !== null,
      PUBLIC: marks === 'public',
      PICTURE: picture !== null,
      VEILS: hasVeils,
      ROUGH: rock === 'rough',
      TREES: rock === 'trees',
    });
    const resources = {
      pass: this.#uniforms,
      uNoise: noiseTexture(),
      uPicture: picture?.source ?? Texture.EMPTY.source,
      uGround: ground.source,
      uWalls: walls.source,
      uMasks: masks.source,
      uHues: hues.source,
      uLevels: levels.source,
      uTraits: traits.source,
      uEdges: edges.source,
    };
    composed.draw(renderer, [{ triangles: this.#shapes.whole, program, resources }], [...BACKGROUND_RGB, 0]);
  }
}

const maskOf = (triangles: Triangles, channel: Parameters<typeof maskProgram>[0]): Coat => ({
  triangles,
  program: maskProgram(channel),
  blend: 'max',
});
