import { batch, computed, signal } from '@preact/signals';
import type { Painting } from '../../render/index.ts';
import {
  Knowledge,
  type PlayerView,
  type Status,
  type TvSettings,
  type Update,
  ViewReceiver,
} from '../../table/index.ts';
import { Mosaic } from './mosaic.ts';

const NOTICE_MS = 4000;

/** All that a player's screen has been told. */
export class Inbox {
  readonly view = signal<PlayerView | null>(null);
  readonly knowledge = computed(() => this.view.value && new Knowledge(this.view.value));
  /** Counts the views that built on nothing. Each may have its places counted from another cell than the last. */
  readonly starts = signal(0);
  readonly status = signal<Status | null>(null);
  readonly notice = signal<string | null>(null);
  readonly painting = signal<Painting | null>(null);
  readonly tv = signal<TvSettings | null>(null);
  readonly #views = new ViewReceiver();
  #mosaic: Mosaic | null = null;
  #noticeTimer: ReturnType<typeof setTimeout> | undefined;

  take(update: Update): void {
    switch (update.type) {
      case 'view':
        batch(() => {
          if (update.first) this.starts.value++;
          this.view.value = this.#views.next(update);
        });
        break;
      case 'status':
        this.status.value = update.status;
        break;
      case 'notice':
        this.say(update.text);
        break;
      case 'picture':
        if (update.key === this.#mosaic?.key) break;
        this.#mosaic = update.key === null ? null : new Mosaic(update.key);
        this.#repaint();
        break;
      case 'tile':
        void this.#mosaic?.lay(update.at, update.image).then(() => this.#repaint());
        break;
      case 'tv':
        this.tv.value = update.settings;
    }
  }

  say(text: string): void {
    this.notice.value = text;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => (this.notice.value = null), NOTICE_MS);
  }

  /** Whether the view is that of another time: its characters have left the map. A pause changes nothing. */
  get isAbsent(): boolean {
    const status = this.status.value;
    return status !== null && !status.present && !status.paused;
  }

  #repaint(): void {
    this.painting.value = this.#mosaic?.painting ?? null;
  }
}
