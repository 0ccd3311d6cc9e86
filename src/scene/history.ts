import { batch, type Edit, flattened, isEmpty } from './edit.ts';

interface Step {
  /** In the order in which their edits were made. */
  readonly inverses: Edit[];
  /** How many edits others had made when it began. */
  readonly since: number;
}

const keyOfField = (id: string, field: string): string => `${field} ${id}`;

/**
 * One author's undo and redo, kept as inverses. Edits gather in an open step until `commit`, so one gesture is one
 * step. A field that another author has set since then is left as they set it.
 */
export class History {
  readonly #apply: (edit: Edit) => Edit;
  readonly #done: Step[] = [];
  readonly #undone: Step[] = [];
  readonly #setByOthers = new Map<string, { readonly author: string; readonly count: number }>();
  #open: Step | undefined;
  #admitted = 0;

  /** `apply` makes an edit and gives its inverse. */
  constructor(apply: (edit: Edit) => Edit) {
    this.#apply = apply;
  }

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  get canUndo(): boolean {
    return this.#done.length > 0 || this.isOpen;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0 && !this.isOpen;
  }

  /** Makes an edit as part of the open step, and gives its inverse. */
  extend(edit: Edit): Edit {
    const inverse = this.#apply(edit);
    if (isEmpty(inverse) || isUndoneBy(this.#open?.inverses.at(-1), inverse)) return inverse;
    this.#open ??= { inverses: [], since: this.#admitted };
    this.#open.inverses.push(inverse);
    return inverse;
  }

  /** For what follows from the latest step but is known only later. The function does nothing once that is undone. */
  sequel(): (edit: Edit) => void {
    const step = this.#open ?? this.#done.at(-1);
    return (edit) => {
      if (step && (step === this.#open || this.#done.includes(step))) step.inverses.push(this.#apply(edit));
    };
  }

  /** Makes another author's edit, which this history never takes back. Gives its inverse. */
  admit(edit: Edit, author: string): Edit {
    const inverse = this.#apply(edit);
    const mark = { author, count: ++this.#admitted };
    for (const one of flattened(inverse)) {
      if (one.type !== 'update') continue;
      for (const field of Object.keys(one.set)) this.#setByOthers.set(keyOfField(one.id, field), mark);
    }
    return inverse;
  }

  /** Closes the open step. One that changed nothing is not kept, and leaves redo as it was. */
  commit(): void {
    if (!this.#open) return;
    this.#done.push(this.#open);
    this.#open = undefined;
    this.#undone.length = 0;
  }

  /** Takes back the open step as if it had never begun. */
  cancel(): void {
    const step = this.#open;
    this.#open = undefined;
    if (step) this.#apply(this.#reversal(step).edit);
  }

  /** Gives the authors for whose sake a part of the step was left. A refused step throws, and can be tried again. */
  undo(): string[] {
    this.commit();
    return this.#replay(this.#done, this.#undone);
  }

  redo(): string[] {
    this.commit();
    return this.#replay(this.#undone, this.#done);
  }

  #replay(from: Step[], to: Step[]): string[] {
    const step = from.at(-1);
    if (!step) return [];
    const { edit, authors } = this.#reversal(step);
    const inverse = this.#apply(edit);
    from.pop();
    if (authors.length === 0 || !isEmpty(inverse)) to.push({ inverses: [inverse], since: this.#admitted });
    return authors;
  }

  #reversal({ inverses, since }: Step): { edit: Edit; authors: string[] } {
    const whole = batch(inverses.toReversed());
    if (since === this.#admitted) return { edit: whole, authors: [] };
    const authors = new Set<string>();
    const edits = flattened(whole).map((edit): Edit => {
      if (edit.type !== 'update') return edit;
      const own = Object.entries(edit.set).filter(([field]) => {
        const mark = this.#setByOthers.get(keyOfField(edit.id, field));
        if (!mark || mark.count <= since) return true;
        authors.add(mark.author);
        return false;
      });
      return { ...edit, set: Object.fromEntries(own) };
    });
    // What a move or a door explored goes only with it, and not from a creature that has since looked round itself.
    const isPlay = edits.some(({ type }) => type === 'update');
    const stays = (id: string): boolean =>
      authors.size > 0 || (isPlay && (this.#setByOthers.get(keyOfField(id, 'cell'))?.count ?? 0) > since);
    const kept = edits.filter((edit) => edit.type !== 'remember' || !isLoss(edit) || !stays(edit.id));
    return { edit: batch(kept), authors: [...authors] };
  }
}

const isLoss = ({ lose }: Extract<Edit, { type: 'remember' }>): boolean => lose.length > 0;

/** A drag sets the same fields again and again, and only the first inverse is needed to undo it all. */
function isUndoneBy(earlier: Edit | undefined, later: Edit): boolean {
  if (earlier?.type === 'batch' && later.type === 'batch') {
    return (
      earlier.edits.length === later.edits.length && later.edits.every((edit, i) => isUndoneBy(earlier.edits[i], edit))
    );
  }
  if (earlier?.type !== 'update' || later.type !== 'update' || earlier.id !== later.id) return false;
  return Object.keys(later.set).every((field) => field in earlier.set);
}
