import { signal } from '@preact/signals';
import { counted } from '../../../scene/index.ts';
import { advanceClock, type ClockEvent } from '../../../simulation/index.ts';
import { type Command, type Editor, mayDescribe } from '../../editor/index.ts';

export const STEPS = [
  { label: 'Round', phrase: 'a round', seconds: 6 },
  { label: '1 min', phrase: 'a minute', seconds: 60 },
  { label: '10 min', phrase: 'ten minutes', seconds: 600 },
  { label: '1 hour', phrase: 'an hour', seconds: 3600 },
] as const;

/** One advance of the clock, by the times that it showed before and after. */
interface Lapse {
  readonly from: number;
  readonly to: number;
  readonly events: readonly ClockEvent[];
}

/** Advances the scene's time, and remembers what ran out on the way. */
export class GameClock {
  readonly #editor: Editor;
  readonly #lapses = signal<readonly Lapse[]>([]);

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.onOpen(() => (this.#lapses.value = []));
  }

  get now(): number {
    return this.#editor.scene.settings.clock ?? 0;
  }

  /** The latest advance in which something ran out. One that has been undone lies in the future, and does not count. */
  get lastLapse(): Lapse | undefined {
    return this.#lapses.value
      .map((lapse) => ({ ...lapse, events: this.#told(lapse.events) }))
      .findLast(({ to, events }) => to <= this.now && events.length > 0);
  }

  #told(events: readonly ClockEvent[]): ClockEvent[] {
    return events.filter(({ id }) => mayDescribe(this.#editor, this.#editor.item(id)));
  }

  advance(seconds: number): void {
    const editor = this.#editor;
    const from = this.now;
    const { edit, events } = advanceClock(editor, seconds);
    if (seconds === 0 || !editor.edit(edit)) return;
    const past = this.#lapses.value.filter(({ to }) => to <= from);
    this.#lapses.value = events.length === 0 ? past : [...past, { from, to: this.now, events }];
    const isShown = editor.panel.isOpen.value && editor.panel.tab.value === 'clock';
    const told = this.#told(events);
    if (isShown || told.length === 0) return;
    const more = told.length > 1 ? ` ${counted(told.length, 'thing')} ran out in all.` : '';
    editor.notices.show(told[0].message + more, {
      action: { label: 'Show the clock', run: () => editor.panel.show('clock') },
    });
  }

  commands(): Command[] {
    return STEPS.map(({ phrase, seconds }) => ({
      id: `advance-${seconds}`,
      label: `Advance ${phrase}`,
      menu: ['Scene', 2],
      run: () => this.advance(seconds),
    }));
  }
}
