import { batch, type Edit, flattened, type Point } from '../../scene/index.ts';

export interface Move {
  readonly walker: string;
  readonly path: readonly Point[];
  /** Takes back what the move explored. */
  forget: Edit;
  isTakenBack?: boolean;
}

const MOST_KEPT = 50;

/** By token, the moves that each seat may still take back. */
export class Moves {
  readonly #moves = new Map<string, Move[]>();

  has(token: string): boolean {
    return (this.#moves.get(token)?.length ?? 0) > 0;
  }

  add(token: string, walker: string, path: readonly Point[]): Move {
    const move = { walker, path, forget: batch([]) };
    this.#moves.set(token, [...(this.#moves.get(token) ?? []), move].slice(-MOST_KEPT));
    return move;
  }

  pop(token: string): Move | undefined {
    return this.#moves.get(token)?.pop();
  }

  /** None of the seat's moves so far can be taken back any more. */
  seal(token: string): void {
    this.#moves.delete(token);
  }

  sealAll(): void {
    this.#moves.clear();
  }

  keepAllMemory(): void {
    for (const move of [...this.#moves.values()].flat()) move.forget = batch([]);
  }

  /** Those who act look round for themselves, so taking back another's earlier move must not make them forget. */
  keepMemoryOf(actors: readonly string[]): void {
    for (const move of [...this.#moves.values()].flat()) {
      if (actors.includes(move.walker)) continue;
      move.forget = batch(flattened(move.forget).filter((one) => one.type !== 'remember' || !actors.includes(one.id)));
    }
  }
}
