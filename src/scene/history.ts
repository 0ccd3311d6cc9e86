import { batch, type Edit, flattened, isEmpty, isUndoneBy, sparing } from './edit.ts';
import { type Creature, middleOf } from './schema/creature.ts';

export interface Author {
  readonly id: string;
  /** As it stands in a sentence. */
  readonly name: string;
}

/**
 * Gives an edit that must hold whatever becomes of other authors' earlier steps. It is asked again, with the edit that
 * took one of them back.
 */
export type LastingEdit = (takenBack?: Edit) => Edit;

export interface Step {
  readonly author: Author;
  /** Rises with every step, undo and redo. */
  readonly ordinal: number;
  /** In the order in which their edits were made. */
  readonly inverses: Edit[];

  readonly lasting: LastingEdit[];
}

/** Who has the open step, and whose steps `undo` takes back unless it is told another's. */
const OWNER: Author = { id: '', name: 'the GM' };
/** Of all authors together. */
export const MOST_STEPS = 1000;

/**
 * The steps of everyone who edits a scene, kept as inverses. Each author takes back their own alone, and leaves what
 * others have changed since. The owner's edits gather in an open step until `commit`, so one gesture is one step.
 */
export class History {
  readonly #apply: (edit: Edit) => Edit;

  #done: Step[] = [];
  #undone: Step[] = [];
  #open: Step | undefined;
  #ordinal = 0;
  #acting = OWNER;

  /** `apply` makes an edit and gives its inverse. */
  constructor(apply: (edit: Edit) => Edit) {
    this.#apply = apply;
  }

  get isOpen(): boolean {
    return Boolean(this.#open?.inverses.length);
  }

  get canUndo(): boolean {
    return this.isOpen || this.latestOf(OWNER.id) !== undefined;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0 && !this.isOpen;
  }

  /** Whether the edit that is being made is not the owner's. */
  get isAdmitting(): boolean {
    return this.#acting !== OWNER;
  }

  get latest(): Step | undefined {
    return this.#open ?? this.#done.at(-1);
  }

  latestOf(id: string): Step | undefined {
    return this.#done.findLast(({ author }) => author.id === id);
  }

  /** The open step, which starts now if there is none. */
  begin(): Step {
    this.#open ??= this.#stepOf(OWNER);
    return this.#open;
  }

  /** Makes an edit as part of the open step. */
  extend(edit: Edit | LastingEdit): void {
    this.amend(this.begin(), edit);
  }

  /** Makes an edit as part of a step, unless that has been taken back. */
  amend(step: Step, edit: Edit | LastingEdit): void {
    if (step !== this.#open && !this.#done.includes(step)) return;
    const inverse = this.#make(typeof edit === 'function' ? edit() : edit, step.author);
    if (typeof edit === 'function') step.lasting.push(edit);
    if (!isEmpty(inverse) && !isUndoneBy(step.inverses.at(-1), inverse)) step.inverses.push(inverse);
  }

  /** Makes another author's edit as a step of theirs. */
  admit(edit: Edit, author: Author): Step {
    const step = this.#stepOf(author);
    step.inverses.push(this.#make(edit, author));
    this.#keep(step);
    return step;
  }

  /**
   * Makes an edit that is no step, and that no undo takes back: the passing of real time. `catchUp` is given its inverse,
   * and says what that time does to the timers that the steps would set back.
   */
  pass(edit: Edit, author: Author, catchUp: (inverse: Edit) => (kept: Edit) => Edit): void {
    const caughtUp = catchUp(this.#make(edit, author));
    for (const { inverses } of [...this.#done, ...this.#undone, ...(this.#open ? [this.#open] : [])]) {
      inverses.forEach((kept, index) => (inverses[index] = caughtUp(kept)));
    }
  }

  /** Makes one step of the latest and the one that is given, if that came just before it and is by the same author. */
  join(earlier: Step): void {
    const latest = this.#done.at(-1);
    if (!latest || this.#done.at(-2) !== earlier || latest.author !== earlier.author) return;
    latest.inverses.unshift(...earlier.inverses);
    latest.lasting.unshift(...earlier.lasting);
    this.#done.splice(-2, 1);
  }

  /** Closes the open step. One that changed nothing is not kept, and leaves redo as it was. */
  commit(): void {
    if (this.#open && this.isOpen) {
      this.#keep(this.#open);
      this.#undone = [];
    }
    this.#open = undefined;
  }

  /** Takes back the open step as if it had never begun. */
  cancel(): void {
    const step = this.#open;
    this.#open = undefined;
    if (step) this.#reverse(step);
  }

  /** Gives the authors for whose sake a part of the step was left. A refused step throws, and can be tried again. */
  undo(author = OWNER): string[] {
    if (author === OWNER) this.commit();
    const step = this.latestOf(author.id);
    if (!step) return [];
    const { reversal, spared } = this.#reverse(step);
    this.#done = this.#done.filter((other) => other !== step);
    if (reversal && author === OWNER) this.#undone.push(reversal);
    return spared;
  }

  redo(): string[] {
    this.commit();
    const step = this.#undone.at(-1);
    if (!step) return [];
    const { reversal, spared } = this.#reverse(step);
    this.#undone.pop();
    if (reversal) this.#keep(reversal);
    return spared;
  }

  #stepOf(author: Author): Step {
    return { author, ordinal: ++this.#ordinal, inverses: [], lasting: [] };
  }

  #keep(step: Step): void {
    if (this.#done.push(step) > MOST_STEPS) this.#done.shift();
  }

  #make(edit: Edit, author: Author): Edit {
    if (isEmpty(edit)) return edit;
    this.#acting = author;
    try {
      return this.#apply(edit);
    } finally {
      this.#acting = OWNER;
    }
  }

  /** Takes a step back, and gives the step that would make it again, unless nothing was left of it. */
  #reverse(step: Step): { reversal: Step | null; spared: string[] } {
    const { author } = step;
    const later = this.#done.filter((other) => other.ordinal > step.ordinal && other.author.id !== author.id);
    const { edit, spared } = sparing(
      batch(step.inverses.toReversed()),
      later.map((other) => [other.author.name, flattened(batch(other.inverses))]),
    );
    const inverses = [this.#make(edit, author)];
    const setDown = settingDown(edit, inverses[0]);
    if (!isEmpty(setDown)) {
      // Set down first, they never leave the scene, so redo brings back no old copy of them.
      this.#make(inverses[0], author);
      inverses[0] = this.#make(batch([setDown, edit]), author);
    }

    for (const again of later.flatMap(({ lasting }) => lasting)) inverses.push(this.#make(again(edit), author));
    const isSpent = spared.length > 0 && inverses.every(isEmpty);
    return { reversal: isSpent ? null : { ...step, ordinal: ++this.#ordinal, inverses }, spared };
  }
}

/** The lights that went with a creature although the edit did not name them were handed to it since. They stay where it stood. */
function settingDown(edit: Edit, inverse: Edit): Edit {
  const named = new Set(flattened(edit).map((one) => one.type === 'remove' && one.id));
  const gone = flattened(inverse).filter((one) => one.type === 'add');
  const carriers = new Map(gone.map(({ item }) => [item.id, item as Creature]));
  return batch(
    gone.flatMap((one): Edit[] => {
      if (one.part !== 'lights' || named.has(one.item.id as string)) return [];
      const carrier = carriers.get(one.item.carriedBy);
      const id = one.item.id as string;
      return carrier ? [{ type: 'update', id, set: { carriedBy: null, at: middleOf(carrier) }, map: one.map }] : [];
    }),
  );
}
