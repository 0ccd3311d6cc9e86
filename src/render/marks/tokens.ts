import { clamp, overlaps } from '../../geometry/index.ts';
import { middleOf, type Point, type Size, spaceOf } from '../../scene/index.ts';
import { DETAIL, luma, rgbOf } from '../cells/index.ts';
import { INK, PAPER } from '../theme.ts';
import { usualTokenColor } from './layout.ts';
import type { Portraits } from './portraits.ts';
import { circleOf, plateReach, type Sketch } from './sketch.ts';

export interface Token {
  readonly cell: Point;
  readonly size: Size;
  readonly name: string | null;
  readonly color: string | null;
  readonly portrait: string | null;
  /** It gets a bright ring. */
  readonly own: boolean;
  readonly player: boolean;
  readonly hidden?: boolean;
}

const MARKER_COLOR = '#9fe3e0';

/** How much of its space a token fills. */
const FILLS: Partial<Record<Size, number>> = { tiny: 0.55, small: 0.74 };

/** More names than this on one screen would hide the map, and each costs a texture. */
const MOST_LETTERED = 300;

const graphemes = new Intl.Segmenter();

function initialsOf(name: string): string {
  const words = name.split(/[\s_-]+/).filter(Boolean);
  const firstOf = (word: string): string => graphemes.segment(word).containing(0)?.segment ?? '';
  // "Goblin 12" must not look like "Goblin 1".
  const last = words.length > 1 ? (words.at(-1) as string) : '';
  return (firstOf(words[0] ?? '') + (/^\d{1,2}$/.test(last) ? last : firstOf(last))).toUpperCase();
}

const inkOn = (color: string): string => (luma(rgbOf(color)) > 0.6 * 255 ? INK : PAPER);

function drawToken(sketch: Sketch, token: Token, portraits: Portraits, lettered: boolean): void {
  const space = spaceOf(token);
  const middle = middleOf(token);
  const radius = Math.max(2.5, ((space.maxX - space.minX) * sketch.scale * (FILLS[token.size] ?? 0.9)) / 2);
  const color = token.color ?? usualTokenColor(token.player);
  const ring = clamp(radius * 0.13, 1, 5);
  const alpha = token.hidden ? 0.5 : 1;
  const texture = token.portrait && sketch.scale >= DETAIL.symbols ? portraits.get(token.portrait) : null;

  if (token.hidden) {
    sketch.lines(circleOf(middle, radius / sketch.scale), { color: PAPER, width: 1.5, edge: 0.75, dash: [4, 4] });
  } else {
    sketch.disc(middle, radius + 1).fill(INK);
    if (token.own) sketch.disc(middle, radius).fill(PAPER);
  }
  const face = token.own || token.hidden ? radius - ring : radius;
  sketch.disc(middle, face).fill({ color, alpha });
  if (texture) sketch.disc(middle, face - ring * 0.6).fill({ texture, alpha, textureSpace: 'local' });

  if (!lettered || !token.name) return;
  const initials = initialsOf(token.name);
  const size = Math.min(2 * Math.round(radius * (initials.length > 2 ? 0.32 : 0.42)), 48);
  if (!texture && size >= 6) sketch.text(initials, middle, { size, color: inkOn(color) });
}

export function drawTokens(sketch: Sketch, tokens: readonly Token[], portraits: Portraits): void {
  const shown = tokens.filter((token) => overlaps(spaceOf(token), sketch.region));
  const lettered = sketch.scale >= DETAIL.symbols && shown.length <= MOST_LETTERED;
  const sideOf = (token: Token): number => spaceOf(token).maxX - token.cell[0];
  for (const token of shown.sort((a, b) => sideOf(b) - sideOf(a))) drawToken(sketch, token, portraits, lettered);
  if (!lettered || sketch.scale < DETAIL.names) return;

  // A name that would cover a token or another name is left out; the initials remain.
  const taken = shown.map((token) => spaceOf(token));
  for (const token of shown) {
    if (!token.name) continue;
    const [x, y] = [middleOf(token)[0], spaceOf(token).maxY];
    const reach = plateReach(token.name) / sketch.scale;
    const plate = { minX: x - reach, minY: y, maxX: x + reach, maxY: y + 18 / sketch.scale };
    if (taken.some((box) => overlaps(box, plate))) continue;
    taken.push(plate);
    sketch.text(token.name, [x, y], { size: 11, plate: true, anchor: [0.5, 0], offset: [0, 2] });
  }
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
