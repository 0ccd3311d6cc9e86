import { effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import { gradeOf, rulesetOf } from '../../rules/index.ts';
import { isOnMap, type Point } from '../../scene/index.ts';
import type { Mark } from '../../simulation/index.ts';
import type { Editor } from '../editor/index.ts';
import { nearest } from '../map/plane.ts';

/** What the card says of a cell. */
export interface Reading {
  readonly cell: Point;
  readonly title: string;
  readonly reasons: readonly string[];
  readonly marks: readonly Mark[];
}

/** Under "View as", a cell that is not seen gives away nothing but why it is not. */
export async function readCell(editor: Editor, cell: Point): Promise<Reading> {
  const { ask, viewer } = editor.display;
  const rules = rulesetOf(editor.scene.settings.rules);
  const viewers = viewer.value;
  if (!viewers) {
    const { light, reasons, marks } = await ask.explain(cell);
    return { cell, title: light === null ? 'Rock' : rules.light.label(light), reasons, marks };
  }
  const views = await Promise.all(viewers.map((id) => ask.explain(cell, id)));
  const { worst } = rules.sight;
  const best = nearest(views.toReversed(), ({ sight }) => -gradeOf(rules.sight, sight ?? worst)) ?? views[0];
  const sight = best.sight ?? worst;
  return {
    cell,
    title: rules.sight.label(sight),
    reasons: sight === worst ? best.sightReasons : best.reasons,
    marks: best.marks,
  };
}

/** Follows the pointed cell. One question is out at a time, and those that come up meanwhile are merged into one. */
export function followPointedCell(editor: Editor): ReadonlySignal<Reading | null> {
  const reading = signal<Reading | null>(null);
  let wanted: Point | null = null;
  let asking = false;
  /** Rises when an answer on its way must no longer be shown. */
  let era = 0;
  const forget = (): void => {
    era++;
    wanted = null;
    reading.value = null;
  };

  const answer = async (): Promise<void> => {
    asking = true;
    while (wanted) {
      const [cell, askedIn] = [wanted, era];
      wanted = null;
      // The viewer may have gone meanwhile, or the worker failed, which the page says elsewhere.
      const read = await readCell(editor, cell).catch(() => null);
      if (askedIn === era) reading.value = read;
    }
    asking = false;
  };

  editor.onOpen(forget);
  editor.display.viewer.subscribe(forget);
  effect(() => {
    const [cell] = [editor.pointed.value, editor.display.viewer.value];
    if (!cell || !isOnMap(editor.scene, ...cell)) return forget();
    wanted = cell;
    if (!asking) void untracked(answer);
  });
  return reading;
}
