import { type Blocker, blockerOf, cellBox, cellOf, centreOf, isWithin, union } from '../../geometry/index.ts';
import { blankLook, isBetter, type Look, type Target } from '../../rules/index.ts';
import type { Point } from '../../scene/index.ts';
import type { Gaze } from './gaze.ts';
import { type Hindrance, hindrancesIn } from './hindrance.ts';
import { RowSurvey } from './row-survey.ts';

/** One look, judged, with all that was found on its line. */
export interface Glance {
  readonly eye: Point;
  readonly cell: Point;
  readonly look: Look;
  readonly value: number;
  readonly blocker: Blocker | null;
  /** What stops blindsight, within its range. */
  readonly totalCover: Blocker | null;
  readonly met: readonly { readonly hindrance: Hindrance; readonly feetInFog: number }[];
}

export function glanceAt(gaze: Gaze, eye: Point, cell: Point, target: Target | null, isClear = false): Glance {
  const { world, viewer, light } = gaze;
  const centre = centreOf(...cell);
  const look = blankLook();
  gaze.aim(look, eye, ...cell);
  look.target = target;

  const blocker = isClear ? null : blockerOf(world.obstacles, eye, centre, 'sight');
  const feelsFor = viewer.blindsight > 0 && isWithin(look.feet, viewer.blindsight);
  const totalCover = feelsFor ? blockerOf(world.obstacles, eye, centre, 'blindsight') : null;
  look.blocked = blocker !== null;
  look.totalCover = !feelsFor || totalCover !== null;

  const span = union(cellBox(...cellOf(eye)), cellBox(...cell));
  const survey = new RowSurvey(eye, world.scene.settings.grid.feetPerCell, 1);
  survey.begin(cell[1], cell[0], cell[0] + 1);
  const met = hindrancesIn(world, light, span).flatMap((hindrance) =>
    survey.add(hindrance) ? [{ hindrance, feetInFog: survey.feetInFog }] : [],
  );
  survey.describe(cell[0], look);
  return { eye, cell, look, value: viewer.judge(look), blocker, totalCover, met };
}

/** Of equally good glances, one that no wall stops tells more, and then the shortest. */
export function bestOf(gaze: Gaze, glances: readonly Glance[]): Glance | undefined {
  const { sight } = gaze.world.rules;
  return glances.toSorted((a, b) => {
    if (a.value !== b.value) return isBetter(sight, a.value, b.value) ? -1 : 1;
    return Number(a.look.blocked) - Number(b.look.blocked) || a.look.feet - b.look.feet;
  })[0];
}
