import { samePoint, type Segment } from '../../geometry/index.ts';
import {
  type Author,
  batch,
  isEmpty,
  latticeOf,
  memoryOf,
  type Scene,
  type Sheet,
  stampOfMemory,
  type Step,
} from '../../scene/index.ts';
import type { Recollection } from '../link/views.ts';
import { lastingMemory, learning } from '../memory/explore.ts';
import { recall, recallsRock } from '../memory/recall.ts';
import { glimpseOf } from '../memory/sheets.ts';
import { isSameSurvey, type Survey, surveyOf } from '../memory/survey.ts';
import { isSamePlan, type Plan } from '../view/field.ts';
import { overlapOf } from '../view/segments.ts';
import type { Sighting } from '../view/sighting.ts';
import type { Stage } from './stage.ts';

/** Of what is seen by nobody's doing, such as by a screen that joins. No undo takes it back. */
const NOBODY: Author = { id: 'nobody', name: 'nobody' };

/** What a creature saw, and the stamps of its memory before and after. `from` is null if it had to correct that. */
export interface Exploration {
  readonly sighting: Sighting;
  readonly survey: Survey;
  readonly from: number | null;
  readonly to: number;
}

/** Has creatures remember what they see, as part of the step that showed it to them. */
export class Explorer {
  readonly #stage: Stage;
  /** By creature, the look at the scene as it is now. */
  readonly #looks = new Map<string, Promise<Exploration>>();
  /** By creature, the last look that it remembers. */
  readonly #last = new Map<string, Exploration>();
  #era = 0;
  #isRemembering = false;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Whether the edit that is being made is its own. */
  get isRemembering(): boolean {
    return this.#isRemembering;
  }

  /** For when the scene has changed. */
  lookAgain(): void {
    this.#looks.clear();
  }

  /** For when places on the map have changed their meaning, so that answers on their way are void. */
  startAfresh(): void {
    this.#era++;
    this.#last.clear();
  }

  explore(id: string, step: Step | undefined): Promise<Exploration> {
    const era = this.#era;
    const look =
      this.#looks.get(id) ??
      this.#stage
        .look(id)
        .then((sighting) =>
          era === this.#era
            ? this.#remember(id, sighting, step)
            : { sighting, survey: surveyOf([], []), from: null, to: 0 },
        );
    this.#looks.set(id, look);
    return look;
  }

  /** The same, if the creature sees one of some doors. */
  async witness(id: string, step: Step | undefined, doors: readonly Segment[]): Promise<void> {
    const era = this.#era;
    const sighting = await this.#stage.look(id);
    const seesDoor = sighting.plan.walls.some((wall) => doors.some((door) => overlapOf(door, wall)));
    if (seesDoor && era === this.#era) this.#remember(id, sighting, step);
  }

  #remember(id: string, fresh: Sighting, step: Step | undefined): Exploration {
    const { scene } = this.#stage;
    const [last, from] = [this.#last.get(id), stampOfMemory(scene, id)];
    const survey = surveyOf(fresh.rows, fresh.figures.ways);
    const isSame =
      last !== undefined && isSamePlan(last.sighting.plan, fresh.plan) && isSameSurvey(last.survey, survey);
    // One who stands still and sees what it saw before has not seen it anew, and may still take back the move that showed it.
    const isNews =
      !isSame || !samePoint(last.sighting.figures.creatures[0].token.cell, fresh.figures.creatures[0].token.cell);
    const sighting = isSame ? { ...fresh, plan: last.sighting.plan } : fresh;
    const isKnown = isSame && last.to === from;
    const isCorrection = (isNews || !isKnown) && this.#learn(id, sighting.plan, survey, isKnown, isNews, step);
    const exploration = { sighting, survey, from: isCorrection ? null : from, to: stampOfMemory(scene, id) };
    this.#last.set(id, exploration);
    return exploration;
  }

  /** Says whether that corrected anything. The step keeps the plan, which is far smaller than its glimpse. */
  #learn(id: string, plan: Plan, survey: Survey, isKnown: boolean, isNews: boolean, cause: Step | undefined): boolean {
    const { scene, history } = this.#stage;
    const learn = (keys?: ReadonlySet<string>): ReturnType<typeof learning> =>
      learning(scene, id, glimpseOf(plan, latticeOf(memoryOf(scene)), survey.kinds), keys, survey.cells);
    const isPresent = scene.creatures.some((creature) => creature.id === id);
    const { edit, isCorrection } = isKnown || !isPresent ? { edit: batch([]), isCorrection: false } : learn();
    if (isEmpty(edit) && !(isNews && cause)) return false;
    this.#isRemembering = true;
    try {
      const step = cause ?? history.admit(batch([]), NOBODY);
      const again = lastingMemory(scene, [id], (_, keys) => learn(keys).edit);
      history.amend(step, edit);
      history.amend(step, (takenBack) => (takenBack ? again(takenBack) : batch([])));
    } finally {
      this.#isRemembering = false;
    }
    return isCorrection;
  }
}

/** The memory of creatures who have just explored, in the same order. */
export function recollectionOf(scene: Scene, ids: readonly string[], party: readonly Exploration[]): Recollection {
  const stamp = ids.map((id) => stampOfMemory(scene, id)).join();
  const isLearnt = party.every(({ from }) => from !== null) && party.map(({ to }) => to).join() === stamp;
  let sheets: readonly Sheet[] | undefined;
  return {
    stamp,
    learntFrom: isLearnt ? party.map(({ from }) => from).join() : null,
    sheets: () => (sheets ??= recall(scene, ids)),
    hasRock: () => recallsRock(scene, ids),
  };
}
