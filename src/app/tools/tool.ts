import type { LucideIcon } from 'lucide-preact';
import type { FunctionComponent } from 'preact';
import { feetBetween, middleOfBox, midpointOf } from '../../geometry/index.ts';
import type { OverlayShape } from '../../render/index.ts';
import type { Box, Grid, Light, Point } from '../../scene/index.ts';
import { figure } from '../../ui/index.ts';
import type { Command } from '../core/index.ts';

/** A mouse, a finger, a pen or the keyboard's cursor, on the map. */
export interface Pointer {
  /** In cells. */
  readonly at: Point;
  /** How near, in cells, counts as on something. A finger reaches farther than a mouse. */
  readonly reach: number;
  readonly shift: boolean;
  /** The key that turns snapping off is down. */
  readonly free: boolean;
  /** It is the second press of a double click. */
  readonly isSecond?: boolean;
}

/** What a tool shows while it waits or works. */
export interface Feedback {
  readonly shapes?: readonly OverlayShape[];
  /** A light that shines on trial, and is not in the scene. */
  readonly light?: Partial<Light>;
  /** A CSS cursor. */
  readonly cursor?: string;
}

/** A tool's state from a press to its release. All the edits that it makes are one undo step. */
export interface Gesture {
  /** Called once the pointer has left the place of the press, and from then on. */
  readonly drag?: (pointer: Pointer) => Feedback | void;
  /** The release after a drag. */
  readonly drop?: (pointer: Pointer) => void;
  /** The release without one. It gets the pointer as it was pressed. */
  readonly click?: (pointer: Pointer) => void;
}

/** A gesture that starts only if the press becomes a drag. */
export function ifDragged(start: () => Gesture, click: Gesture['click']): Gesture {
  let gesture: Gesture | undefined;
  return {
    drag: (pointer) => (gesture ??= start()).drag?.(pointer),
    drop: (pointer) => gesture?.drop?.(pointer),
    click,
  };
}

export interface Tool {
  readonly id: string;
  readonly label: string;
  readonly icon: LucideIcon;
  readonly key: string;
  /** More words by which the palette finds it. */
  readonly keywords?: string;
  /** It can be used while the map shows only what a creature sees. */
  readonly worksInView?: boolean;
  readonly Options?: FunctionComponent;
  /** One line that says what to do. It may read signals. */
  hint(): string;
  hover(pointer: Pointer): Feedback;
  press(pointer: Pointer): Gesture;
  /** The second half of a double click, which is otherwise nothing unless it becomes a drag. */
  secondClick?(pointer: Pointer): void;
  /** Ways of taking it up with an option chosen, for the palette. */
  variants?(): readonly { readonly label: string; readonly choose: () => void }[];
  /** What it still shows when no pointer is on the map. */
  lasting?(): readonly OverlayShape[] | undefined;
  /** They come before all others with the same keys. */
  readonly commands?: readonly Command[];
  /** Forgets what it keeps between gestures, and says whether there was anything. */
  reset?(): boolean;
}

export const feetText = (feet: number): string => `${figure(feet, 1)} ft`;

/** A line's length by the scene's distance rule, at its middle. */
export function lengthLabel(grid: Grid, from: Point, to: Point): OverlayShape {
  return { type: 'label', at: midpointOf({ from, to }), text: feetText(feetBetween(grid, from, to)) };
}

export function sizeLabel({ feetPerCell }: Grid, box: Box): OverlayShape {
  const text = `${figure((box.maxX - box.minX) * feetPerCell, 1)} × ${feetText((box.maxY - box.minY) * feetPerCell)}`;
  return { type: 'label', at: middleOfBox(box), text };
}
