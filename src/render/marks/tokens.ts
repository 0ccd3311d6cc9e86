import { clamp, grown, polar } from '../../geometry/index.ts';
import { type Face, middleOf, type Point, type Size, spaceOf } from '../../scene/index.ts';
import { DETAIL } from '../cells/index.ts';
import type { Icon } from '../overlay-shapes.ts';
import { INK, PAPER } from '../theme.ts';
import type { Labels } from './labels.ts';
import { usualFace, usualTokenColor } from './layout.ts';
import type { Portraits } from './portraits.ts';
import { circleOf, type Sketch } from './sketch.ts';

export interface Token {
  readonly cell: Point;
  readonly size: Size;
  readonly name: string | null;
  readonly color: string | null;
  readonly portrait: string | null;
  readonly face: Face | null;
  /** It gets a bright ring. */
  readonly own: boolean;
  readonly player: boolean;
  readonly hidden?: boolean;
  /** They stand around its rim, from the bottom left. */
  readonly badges?: readonly Icon[];
}

const MARKER_COLOR = '#9fe3e0';

/** How much of its space a token fills. */
const FILLS: Partial<Record<Size, number>> = { tiny: 0.62, small: 0.8 };

/** More names than this on one screen would hide the map, and each costs a texture. */
const MOST_LETTERED = 300;

const sideOf = (token: Token): number => spaceOf(token).maxX - token.cell[0];

function drawDisc(sketch: Sketch, token: Token, radius: number, portraits: Portraits): void {
  const [middle, color] = [middleOf(token), token.color ?? usualTokenColor(token.player)];
  const [ring, alpha] = [clamp(radius * 0.16, 1.5, 6), token.hidden ? 0.5 : 1];
  if (sketch.scale < DETAIL.symbols) {
    sketch.disc(middle, radius).fill({ color, alpha }).stroke({ color: INK, width: 1, alpha });
    return;
  }
  if (token.hidden) {
    sketch.lines(circleOf(middle, radius / sketch.scale), { color: PAPER, width: 1.5, edge: 0.75, dash: [4, 4] });
  } else {
    const [x, y] = sketch.pixel(middle);
    for (const spread of [0.8, 1.6])
      sketch.shapes.circle(x, y + ring / 2, radius + ring * spread).fill({ color: INK, alpha: 0.2 });
    sketch.disc(middle, radius + 1).fill(INK);
    if (token.own) sketch.disc(middle, radius).fill(PAPER);
  }
  const outer = token.own || token.hidden ? radius - Math.max(1, ring * 0.4) : radius;
  sketch.disc(middle, outer).fill({ color, alpha });
  sketch.disc(middle, outer - ring).fill({ color: INK, alpha: 0.8 * alpha });
  const texture = token.portrait && portraits.get(token.portrait);
  if (texture) sketch.disc(middle, outer - ring).fill({ texture, alpha, textureSpace: 'local' });
  else sketch.icon(token.face ?? usualFace(token.player), middle, 1.62 * (outer - ring), PAPER, alpha);
}

function drawToken(sketch: Sketch, token: Token, portraits: Portraits, lettered: boolean): void {
  const radius = Math.max(2.5, (sideOf(token) * sketch.scale * (FILLS[token.size] ?? 0.92)) / 2);
  drawDisc(sketch, token, radius, portraits);
  if (!lettered) return;
  const small = clamp(sketch.scale * 0.2, 6, 14);
  const onRim = (degrees: number): Point => polar(middleOf(token), degrees, radius / sketch.scale);
  token.badges?.forEach((icon, index) => sketch.badge(icon, onRim(135 + (index * 115 * small) / radius), small, PAPER));
  // Those of one kind share a face, and the name below may have no room.
  const [number] = /(?<=\s)\d{1,3}$/.exec(token.name ?? '') ?? [];
  if (!number) return;
  sketch.disc(onRim(45), small).fill(INK);
  sketch.text(number, onRim(45), { size: Math.round(small * (number.length > 1 ? 1.2 : 1.6)) });
}

export function drawTokens(sketch: Sketch, tokens: readonly Token[], portraits: Portraits): void {
  const lettered = sketch.scale >= DETAIL.symbols && tokens.length <= MOST_LETTERED;
  // By place too, as a badge reaches over the neighbours below it and to its left.
  const ordered = tokens.toSorted((a, b) => sideOf(b) - sideOf(a) || b.cell[1] - a.cell[1] || a.cell[0] - b.cell[0]);
  for (const token of ordered) drawToken(sketch, token, portraits, lettered);
}

/** No label that comes after these covers a token. */
export function drawNames(labels: Labels, tokens: readonly Token[]): void {
  if (tokens.length > MOST_LETTERED) return;
  for (const token of tokens) labels.keepClear(grown(spaceOf(token), -0.05));
  if (labels.scale < DETAIL.names) return;
  for (const token of tokens) if (token.name) labels.addBeside(token.name, spaceOf(token));
}

/** Creatures that are felt and not seen all look the same. */
export function drawMarkers(sketch: Sketch, markers: readonly Point[]): void {
  const radius = Math.max(4, sketch.scale * 0.42);
  for (const at of markers) {
    sketch.disc(at, radius).fill({ color: INK, alpha: 0.6 }).stroke({ color: MARKER_COLOR, width: 1.5, alpha: 0.5 });
    sketch.disc(at, radius * 0.62).stroke({ color: MARKER_COLOR, width: 1.5, alpha: 0.8 });
    sketch.disc(at, radius * 0.24).fill(MARKER_COLOR);
  }
}
