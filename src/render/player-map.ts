import { Container, type Renderer } from 'pixi.js';
import { overlaps } from '../geometry/index.ts';
import { middleOf, spaceOf } from '../scene/index.ts';
import type { PlayerView } from '../table/index.ts';
import { keyOfNeeds, litFrame, regionOf, type Style, wallsRemembered } from './cells/index.ts';
import { keyOfCovers, type MapDrawing, type Motion, type Pass } from './drawing.ts';
import { SeenHeat } from './field/seen-heat.ts';
import { LitLayer } from './lit/lit-layer.ts';
import { drawFlames, type FlameMark } from './marks/flames.ts';
import { Glides } from './marks/glides.ts';
import { Labels } from './marks/labels.ts';
import type { Portraits } from './marks/portraits.ts';
import { Sketch } from './marks/sketch.ts';
import { drawMarkers, drawNames, drawTokens } from './marks/tokens.ts';
import { drawWalls, type WallStyle } from './marks/walls.ts';

/** Darkens remembered walls. Were they see-through instead, their joints would show. */
const FAINT = 0x565e70;

/** A flame in the middle of a creature is in its hand. */
function flamesOf({ flames, creatures }: PlayerView): FlameMark[] {
  const sides = new Map(creatures.map((one) => [String(middleOf(one)), spaceOf(one).maxX - one.cell[0]]));
  return flames.map((flame) => ({ ...flame, carrierSide: sides.get(String(flame.at)) }));
}

/** The map as a player has it. It is drawn from a PlayerView alone, and needs neither a scene nor a worker. */
export class PlayerMap implements MapDrawing {
  readonly root = new Container();
  readonly #portraits: Portraits;
  readonly #cells: LitLayer | SeenHeat;
  readonly #glides = new Glides();
  readonly #sketches = { remembered: new Sketch(), walls: new Sketch(), tokens: new Sketch(), flames: new Sketch() };
  #view: PlayerView | undefined;
  #cutFor = '';

  constructor(style: Style, portraits: Portraits) {
    this.#portraits = portraits;
    this.#cells = style === 'torchlight' ? new LitLayer() : new SeenHeat();
    this.root.addChild(this.#cells.root, ...Object.values(this.#sketches).map(({ root }) => root));
    this.#sketches.remembered.root.tint = FAINT;
  }

  get style(): Style {
    return this.#cells instanceof LitLayer ? 'torchlight' : 'heatmap';
  }

  get motion(): Motion {
    if (this.#glides.areUnderWay) return 'gliding';
    return this.#cells instanceof LitLayer && this.#cells.flickers ? 'flickering' : 'still';
  }

  show(view: PlayerView): void {
    this.#view = view;
    this.#cutFor = '';
  }

  prepare(renderer: Renderer, pass: Pass): void {
    const [view, cells, glides, { framing, seconds }] = [this.#view, this.#cells, this.#glides, pass];
    if (!view) return;
    const [region, cutFor] = [regionOf(framing), keyOfNeeds(framing)];
    if (cutFor !== this.#cutFor) {
      this.#cutFor = cutFor;
      glides.follow(
        view.creatures.filter((one) => overlaps(spaceOf(one), region)),
        seconds,
      );
      if (cells instanceof SeenHeat) cells.show(view, region, framing.scale);
      else {
        const frame = litFrame(view, region, framing.scale);
        cells.show(frame, frame.lighting);
      }
    }
    cells.prepare(renderer, pass);

    const { remembered, walls, tokens, flames } = this.#sketches;
    const isLit = cells instanceof LitLayer;
    const style: WallStyle = isLit ? (pass.picture ? 'doors' : 'fittings') : 'plan';
    remembered.update(framing, [view, style], () => drawWalls(remembered, wallsRemembered(view, region), style));
    walls.update(framing, [view, style], () => drawWalls(walls, view.walls, style));
    const step = glides.advance(seconds);
    tokens.update(framing, [view, step, this.#portraits.version, keyOfCovers(pass)], () => {
      drawMarkers(tokens, view.markers);
      drawTokens(tokens, glides.tokens, this.#portraits);
      drawNames(new Labels(tokens, pass.covers), glides.tokens);
    });
    flames.update(framing, [view, step], () => drawFlames(flames, flamesOf(view), isLit ? 'glows' : 'badges', glides));
  }

  destroy(): void {
    for (const part of [this.#cells, ...Object.values(this.#sketches)]) part.destroy();
    this.root.destroy();
  }
}
