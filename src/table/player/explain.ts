import { cellBox, centreOf, feetBetween, holdsCell } from '../../geometry/index.ts';
import { rulesetOf } from '../../rules/index.ts';
import { middleOf, type Point, spaceOf } from '../../scene/index.ts';
import { MANNER, type PlayerView, type SeenWall, seenIndex } from '../player-view.ts';
import { piecesByCell } from '../view/segments.ts';
import type { Knowledge } from './knowledge.ts';

export interface CellAccount {
  readonly title: string;
  readonly sentences: readonly string[];
}

const FIXTURES: Record<Exclude<SeenWall['kind'], 'wall' | 'door'>, string> = {
  window: 'a window',
  curtain: 'a curtain',
  archway: 'an archway',
  low: 'a low wall',
  high: 'a high barrier',
};

function fixturesAt(knowledge: Knowledge, [x, y]: Point): string[] {
  const box = cellBox(x, y);
  const names = knowledge.wallsAround(box).flatMap(({ kind, open, from, to }) => {
    if (kind === 'wall' || piecesByCell(from, to, box).length === 0) return [];
    if (kind !== 'door') return [FIXTURES[kind]];
    return [open ? 'an open door' : 'a shut door'];
  });
  return [...new Set(names)];
}

function occupantsOf({ creatures, markers }: PlayerView, [x, y]: Point): string[] {
  const seen = creatures
    .filter((creature) => holdsCell(spaceOf(creature), x, y))
    .map(({ own, name, size }) => (own ? 'You are here.' : `${name ?? `A ${size} creature`} is here.`));
  const isFelt = markers.some((at) => Math.abs(at[0] - x - 0.5) <= 0.5 && Math.abs(at[1] - y - 0.5) <= 0.5);
  return isFelt ? [...seen, 'You sense something here.'] : seen;
}

function lightingAt(view: PlayerView, index: number, [x, y]: Point): string[] {
  const rules = rulesetOf(view.rules);
  const [light, isGrey] = [view.light[index], view.manner[index] === MANNER.grey];
  const hasFlame = view.flames.some(({ at }) => holdsCell(cellBox(x, y), Math.floor(at[0]), Math.floor(at[1])));
  return [
    // Blindsight finds no light, whatever there is.
    light === rules.light.worst ? 'You perceive no light here.' : `The light here: ${rules.light.label(light)}.`,
    ...(light === rules.light.worst ? [] : rules.meaningOf(light)),
    ...(isGrey ? ['Your senses show it without colour.'] : []),
    ...(hasFlame ? ['A light shines here.'] : []),
  ];
}

/** What a player is told of a cell. It is made from the view and the ruleset alone, so it can name nothing unseen. */
export function accountOf(knowledge: Knowledge, cell: Point): CellAccount {
  const { view, own } = knowledge;
  const index = seenIndex(view, ...cell);
  const isKnown = knowledge.knows(...cell);
  const fixtures = isKnown ? fixturesAt(knowledge, cell) : [];
  const feet = own ? Math.round(feetBetween(view.grid, middleOf(own), centreOf(...cell))) : 0;
  const rest = [...occupantsOf(view, cell), ...(feet > 0 ? [`It is ${feet} ft away.`] : [])];
  if (index !== null) {
    const sentences = [...lightingAt(view, index, cell), ...fixtures.map((name) => `There is ${name}.`), ...rest];
    return { title: rulesetOf(view.rules).sight.label(view.sight[index]), sentences };
  }
  if (!isKnown) return { title: 'Unknown', sentences: ['You cannot see this place.', ...rest] };
  const sentences = [
    'You remember this place, but cannot see it now.',
    ...fixtures.map((name) => `There was ${name}.`),
  ];
  return { title: 'Remembered', sentences: [...sentences, ...rest] };
}
