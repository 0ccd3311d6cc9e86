import { centreOf, opacityOf } from '../../geometry/index.ts';
import { rulesetOf } from '../../rules/index.ts';
import { middleOf, type Point, WALL_NAMES } from '../../scene/index.ts';
import { accountOf, Knowledge, type PlayerView, type SeenWall, seenIndex } from '../../table/index.ts';
import { distance, nearest, offsetFrom, type Segment } from '../map/plane.ts';
import type { Reading } from './reading.ts';

const known = new WeakMap<PlayerView, Knowledge>();

/** The share of the way along the line at which it crosses the wall; Infinity if it does not. */
function crossing(line: Segment, wall: Segment): number {
  const [before, after] = [offsetFrom(wall, line.from), offsetFrom(wall, line.to)];
  const crosses = before * after < 0 && offsetFrom(line, wall.from) * offsetFrom(line, wall.to) <= 0;
  return crosses ? before / (before - after) : Infinity;
}

const stopsSight = (wall: SeenWall): boolean => opacityOf({ ...wall, id: '' }, 'sight') === 'solid';

/** The first thing in the view that stands between the nearest viewer and a cell. */
function seenBlocker({ creatures, walls }: PlayerView, cell: Point): SeenWall | undefined {
  const to = centreOf(...cell);
  const from = nearest(creatures.filter(({ own }) => own).map(middleOf), (eye) => distance(eye, to));
  return from && nearest(walls.filter(stopsSight), (wall) => crossing({ from, to }, wall), 1);
}

const inTheWay = ({ kind }: SeenWall): string =>
  `A ${kind === 'door' ? 'closed ' : ''}${WALL_NAMES[kind].toLowerCase()} is in the way.`;

/** What players may be told of a cell. It is made from their view alone, so it can name nothing that is not in it. */
export function readSeenCell(view: PlayerView, cell: Point): Reading {
  const knowledge = known.get(view) ?? new Knowledge(view);
  known.set(view, knowledge);
  const { title, sentences } = accountOf(knowledge, cell);
  const { sight } = rulesetOf(view.rules);
  const blocker = seenIndex(view, ...cell) === null ? seenBlocker(view, cell) : undefined;
  return {
    cell,
    title: knowledge.knows(...cell) ? title : sight.label(sight.worst),
    reasons: blocker ? [inTheWay(blocker), ...sentences] : sentences,
    marks: [],
    blocker,
  };
}
