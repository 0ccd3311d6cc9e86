import { signal } from '@preact/signals';
import { z } from 'zod';
import { formatDuration } from '../../rules/index.ts';
import type { Author } from '../../scene/index.ts';
import { catchingUp } from '../../simulation/index.ts';
import { Kept } from '../../ui/kept.ts';
import type { Editor } from '../core/index.ts';
import type { GameClock } from './game-clock.ts';

const THE_CLOCK: Author = { id: 'clock', name: 'the clock' };

/** Each advance is stored and sent to every screen, so time is passed on a round at a time. */
const ROUND_SECONDS = 6;
/** A tab in the background is woken once a minute. After a longer gap, the computer has slept. */
const ABSENCE_SECONDS = 300;

/** A browser may bring a closed tab back a week later, with all that it had stored. */
const ANOTHER_EVENING_SECONDS = 6 * 3600;

/** Runs the game clock with the real one. It goes by the time of day, as timers stand still while a tab sleeps. */
export class RealTime {
  /** The whole seconds that have gone by, and that the scene has not been given yet. Null while it is paused. */
  readonly owed = signal<number | null>(null);
  readonly #editor: Editor;
  readonly #clock: GameClock;
  /** It outlasts a reload and a discarded tab. */
  readonly #kept = new Kept('sessionStorage', 'real-time', z.object({ key: z.string(), since: z.number() }).nullable());
  /** The page that started a clock last. With two running, time would pass twice. */
  readonly #runner = new Kept('localStorage', 'clock-runner', z.number());
  readonly #page = Math.random();
  #key = '';
  /** The time of day up to which the scene has been advanced. */
  #since = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(editor: Editor, clock: GameClock) {
    this.#editor = editor;
    this.#clock = clock;
    editor.key.subscribe((key) => {
      if (key === '') return;
      const kept = this.#kept.read();
      if (kept?.key === key) this.#start(kept.since);
      else this.#stop();
    });
  }

  get isRunning(): boolean {
    return this.owed.value !== null;
  }

  toggle(): void {
    if (!this.isRunning) return this.#start(Date.now());
    this.#tick(1);
    this.#stop();
  }

  #start(since: number): void {
    clearInterval(this.#timer);
    this.#key = this.#editor.key.peek();
    this.#runner.write(this.#page);
    this.#countFrom(since);
    this.#timer = setInterval(() => this.#tick(ROUND_SECONDS), 1000);
  }

  #stop(): void {
    clearInterval(this.#timer);
    this.#kept.write(null);
    this.owed.value = null;
  }

  #countFrom(since: number): void {
    this.#since = since;
    this.#kept.write({ key: this.#key, since });
    this.owed.value = 0;
  }

  /** Advances the scene, if it is owed at least so many seconds. */
  #tick(least: number): void {
    const editor = this.#editor;
    if (this.#runner.read() !== this.#page) {
      editor.notices.show('The clock is paused here, as another tab has started it.');
      return this.#stop();
    }
    const seconds = Math.floor((Date.now() - this.#since) / 1000);
    if (seconds < 0) return this.#countFrom(Date.now());
    this.owed.value = seconds;
    if (seconds < least || editor.isMidGesture) return;
    this.#countFrom(this.#since + 1000 * seconds);
    if (seconds >= ANOTHER_EVENING_SECONDS) {
      editor.notices.show(`This page was away for ${formatDuration(seconds)}, so the clock is paused where it stood.`, {
        sticky: true,
      });
      return this.#stop();
    }
    if (seconds >= ABSENCE_SECONDS) return this.#catchUp(seconds);
    this.#clock.advance(seconds, (edit) => {
      editor.history.pass(edit, THE_CLOCK, (inverse) => catchingUp(edit, inverse));
      return true;
    });
  }

  /** As a step of the GM's, who may have shut the lid on a running clock by mistake. */
  #catchUp(seconds: number): void {
    this.#clock.advance(seconds);
    this.#editor.notices.show(
      `The clock ran on for ${formatDuration(seconds)} while this page was asleep. Undo takes that back.`,
      { sticky: true },
    );
  }
}
