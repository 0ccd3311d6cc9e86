import type { Wall } from '../../scene/index.ts';
import { keyOfPoint } from './point-key.ts';

/** All but its id and place. A one-way wall that runs the other way faces the other way. */
function natureOf({ id: _id, from, to, ...nature }: Wall): string {
  return JSON.stringify(nature) + (nature.oneWay ? keyOfPoint(from) < keyOfPoint(to) : '');
}

/** The walls that repeat an earlier one. */
export function doublesAmong(walls: readonly Wall[]): Set<Wall> {
  const firsts = new Float64Array(walls.length).map((_, at) =>
    Math.min(keyOfPoint(walls[at].from), keyOfPoint(walls[at].to)),
  );
  const lasts = new Float64Array(walls.length).map((_, at) =>
    Math.max(keyOfPoint(walls[at].from), keyOfPoint(walls[at].to)),
  );
  const compare = (a: number, b: number): number => firsts[a] - firsts[b] || lasts[a] - lasts[b];
  const order = Array.from(walls.keys()).sort(compare);
  const doubles = new Set<Wall>();
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && compare(order[start], order[end]) === 0) end++;
    if (end - start === 1) continue;
    const seen = new Set<string>();
    for (const index of order.slice(start, end)) {
      const wall = walls[index];
      const nature = natureOf(wall);
      if (seen.has(nature)) doubles.add(wall);
      seen.add(nature);
    }
  }
  return doubles;
}
