import { batch, type Edit, isEmpty } from './edit.ts';

/** Undo and redo, kept as inverses. Edits gather in an open step until `commit`, so one gesture is one step. */
export class History {
  readonly #apply: (edit: Edit) => Edit;
  readonly #done: Edit[] = [];
  readonly #undone: Edit[] = [];
  #open: Edit[] = [];

  /** `apply` makes an edit and gives its inverse. */
  constructor(apply: (edit: Edit) => Edit) {
    this.#apply = apply;
  }

  get canUndo(): boolean {
    return this.#done.length > 0 || this.#open.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0 && this.#open.length === 0;
  }

  /** Makes an edit as part of the open step. */
  extend(edit: Edit): void {
    const inverse = this.#apply(edit);
    if (!isEmpty(inverse) && !isUndoneBy(this.#open.at(-1), inverse)) this.#open.push(inverse);
  }

  /** Closes the open step. One that changed nothing is not kept, and leaves redo as it was. */
  commit(): void {
    if (this.#open.length === 0) return;
    this.#done.push(this.#takeOpen());
    this.#undone.length = 0;
  }

  /** Takes back the open step as if it had never begun. */
  cancel(): void {
    if (this.#open.length > 0) this.#apply(this.#takeOpen());
  }

  undo(): void {
    this.commit();
    this.#replay(this.#done, this.#undone);
  }

  redo(): void {
    this.commit();
    this.#replay(this.#undone, this.#done);
  }

  #takeOpen(): Edit {
    const step = batch(this.#open.reverse());
    this.#open = [];
    return step;
  }

  #replay(from: Edit[], to: Edit[]): void {
    const step = from.pop();
    if (step) to.push(this.#apply(step));
  }
}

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
