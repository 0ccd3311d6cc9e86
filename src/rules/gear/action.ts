import { type Edit, InputError, type Point } from '../../scene/index.ts';

/** What an action asks for. A die that the user does not give is rolled; `second` is one that only some results need. */
export type ActionInput =
  | { readonly kind: 'die'; readonly sides: number; readonly second?: number }
  | { readonly kind: 'point'; readonly from: Point; readonly feet: number };

export interface ActionAnswer {
  readonly die?: number;
  readonly secondDie?: number;
  readonly at?: Point;
}

export interface Outcome {
  readonly edit: Edit;
  /** What happened, in a sentence or two. */
  readonly message: string;
}

/** Something that can be done with a light or with a creature's gear. Running it changes nothing: apply its edit. */
export interface Action {
  readonly id: string;
  readonly label: string;
  readonly input?: ActionInput;
  /** Why it cannot be done now. Running it then throws this as an InputError. */
  readonly disabled?: string;
  run(answer?: ActionAnswer): Outcome;
}

export function action(fields: Omit<Action, 'run'>, run: (answer: ActionAnswer) => Outcome): Action {
  return {
    ...fields,
    run(answer = {}) {
      if (fields.disabled) throw new InputError(fields.disabled);
      return run(answer);
    },
  };
}

/** The die that the player rolled, or else a fresh roll. */
export function rollOf(sides: number, given: number | undefined): number {
  if (given === undefined) return 1 + Math.floor(Math.random() * sides);
  if (Number.isInteger(given) && given >= 1 && given <= sides) return given;
  throw new InputError(`A d${sides} shows a whole number from 1 to ${sides}, not ${given}.`);
}
