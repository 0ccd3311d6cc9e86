import { Container, type Renderer } from 'pixi.js';
import { rulesOf, scalesOf, statesOf } from '../rules/index.ts';
import { type Creature, type Light, nameOf, type Point, positionOf, type Settings, spaceOf } from '../scene/index.ts';
import { DETAIL, type GmFrame, keyOfNeeds, type Lighting, regionOf, type Style } from './cells/index.ts';
import { keyOfCovers, type MapDrawing, type Motion, type Pass } from './drawing.ts';
import { HeatLayer } from './field/heat-layer.ts';
import { LitLayer } from './lit/lit-layer.ts';
import { drawFlames, type FlameMark } from './marks/flames.ts';
import { Glides } from './marks/glides.ts';
import { Labels } from './marks/labels.ts';
import { drawRoomLabels, drawZones, drawZoneTitles } from './marks/places.ts';
import type { Portraits } from './marks/portraits.ts';
import { Sketch } from './marks/sketch.ts';
import { drawNames, drawTokens, type Token } from './marks/tokens.ts';
import { drawWalls, type WallStyle } from './marks/walls.ts';
import type { SceneIndex } from './scene-index.ts';

/** Far out, a part of the scene is still drawn if it has no more items than this. */
const FEW = { walls: 6000, lights: 1000, creatures: 1000 };

const NONE: readonly never[] = [];

function wallStyleOf({ marks, picture, framing }: Pass, isLit: boolean): WallStyle {
  if (!isLit) return 'plan';
  if (picture) return marks === 'plan' ? 'traced' : 'doors';
  // Far out, the Torchlight view draws no stone.
  return marks === 'plan' || framing.scale < DETAIL.shapes ? 'plan' : 'fittings';
}

function flameOf(light: Light, at: Point, settings: Settings): FlameMark {
  const rules = rulesOf(settings);
  const output = rules.outputOf(light);
  const aimed = output ? output.coneAngle !== null : light.cone !== undefined && rules.reads('cone');
  return { at, color: output?.color ?? null, direction: aimed ? (light.cone?.direction ?? 0) : undefined };
}

function tokenOf(creature: Creature): Token {
  const { cell, size, color = null, portrait = null, face = null, player = false, hidden } = creature;
  return {
    cell,
    size,
    name: nameOf(creature),
    color,
    portrait,
    face,
    own: player,
    player,
    hidden,
    badges: statesOf(creature),
  };
}

/** The map as the GM has it: the light, and everything in the scene. */
export class GmMap implements MapDrawing {
  readonly root = new Container();
  readonly #index: SceneIndex;
  readonly #portraits: Portraits;
  readonly #cells: LitLayer | HeatLayer;
  readonly #glides = new Glides();
  readonly #sketches = {
    places: new Sketch(),
    walls: new Sketch(),
    labels: new Sketch(),
    tokens: new Sketch(),
    flames: new Sketch(),
  };
  #frame: GmFrame | undefined;
  #tokensFor = '';

  constructor(style: Style, index: SceneIndex, portraits: Portraits) {
    this.#cells = style === 'torchlight' ? new LitLayer() : new HeatLayer();
    this.#index = index;
    this.#portraits = portraits;
    this.root.addChild(this.#cells.root, ...Object.values(this.#sketches).map(({ root }) => root));
  }

  get style(): Style {
    return this.#cells instanceof LitLayer ? 'torchlight' : 'heatmap';
  }

  get motion(): Motion {
    if (this.#glides.areUnderWay) return 'gliding';
    return this.#cells instanceof LitLayer && this.#cells.flickers ? 'flickering' : 'still';
  }

  show(frame: GmFrame): void {
    this.#frame = frame;
    if (this.#cells instanceof HeatLayer) this.#cells.show(frame, scalesOf(frame.scales).light);
    else this.#cells.show(frame, frame.lighting as Lighting);
  }

  prepare(renderer: Renderer, pass: Pass): void {
    const { framing } = pass;
    const [index, frame] = [this.#index, this.#frame];
    const { scene, versions } = index;
    const { places, walls, labels, tokens, flames } = this.#sketches;
    const shows = (part: keyof typeof FEW): boolean => framing.scale >= DETAIL.items || scene[part].length <= FEW[part];
    this.#cells.prepare(renderer, pass);

    const [glides, isLit, isPublic] = [this.#glides, this.style === 'torchlight', pass.marks === 'public'];
    const [zones, rooms] = [
      frame?.zones.length && !isPublic ? frame.zones : NONE,
      frame?.rooms.length && !isPublic ? frame.rooms : NONE,
    ];
    places.update(framing, [zones], () => drawZones(places, zones, isLit));
    const wallStyle = wallStyleOf(pass, isLit);
    walls.update(framing, [versions.walls, wallStyle], () => {
      if (shows('walls')) drawWalls(walls, index.wallsIn(walls.region), wallStyle);
    });

    const tokensFor = `${versions.creatures} ${keyOfNeeds(framing)}`;
    if (tokensFor !== this.#tokensFor)
      glides.follow(shows('creatures') ? index.creaturesIn(regionOf(framing)).map(tokenOf) : [], pass.seconds);
    this.#tokensFor = tokensFor;
    const step = glides.advance(pass.seconds);
    labels.update(framing, [rooms, zones, versions.creatures, step, keyOfCovers(pass)], () => {
      const placed = new Labels(labels, pass.covers);
      if (frame) drawRoomLabels(placed, rooms, scalesOf(frame.scales).light);
      drawNames(placed, glides.tokens);
      drawZoneTitles(placed, zones, rooms);
    });
    tokens.update(framing, [versions.creatures, step, this.#portraits.version], () =>
      drawTokens(tokens, glides.tokens, this.#portraits),
    );
    flames.update(framing, [versions.lights, versions.creatures, step, scene.settings], () => {
      if (!shows('lights') || !shows('creatures')) return;
      const shown = index.lightsIn(flames.region).map((light) => flameOf(light, light.at as Point, scene.settings));
      for (const creature of index.creaturesIn(flames.region)) {
        const carrierSide = spaceOf(creature).maxX - creature.cell[0];
        for (const light of index.lightsOf(creature)) {
          shown.push({ ...flameOf(light, positionOf(light, creature), scene.settings), carrierSide });
        }
      }
      drawFlames(flames, shown, isPublic ? 'glows' : isLit ? 'flames' : 'badges', glides);
    });
  }

  destroy(): void {
    this.#cells.destroy();
    for (const sketch of Object.values(this.#sketches)) sketch.destroy();
    this.root.destroy();
  }
}
