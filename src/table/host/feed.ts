import type { Status, Update } from '../link/messages.ts';
import { TileLedger, type TileOrder } from '../link/tiles.ts';
import { ViewSender } from '../link/views.ts';
import { Knowledge } from '../player/knowledge.ts';
import type { PlayerView } from '../player-view.ts';
import type { TileCutter } from './stage.ts';

/** What a seat is shown. While the table is paused, the last one stands. */
export class Showing {
  readonly view: PlayerView;
  readonly cutter: TileCutter | null;
  #knowledge: Knowledge | undefined;

  constructor(view: PlayerView, cutter: TileCutter | null) {
    this.view = view;
    this.cutter = cutter;
  }

  get knowledge(): Knowledge {
    this.#knowledge ??= new Knowledge(this.view);
    return this.#knowledge;
  }
}

/** Keeps one screen up to date. It sends nothing unless something has changed for that screen. */
export class Feed {
  readonly send: (update: Update) => void;
  readonly #views = new ViewSender();
  /** By place, so that a tile which grows again before it is cut is sent once. */
  readonly #orders = new Map<string, TileOrder>();
  #status = '';
  #picture: { readonly cutter: TileCutter; readonly ledger: TileLedger } | null | undefined;
  #isCutting = false;

  constructor(send: (update: Update) => void) {
    this.send = send;
  }

  tell(status: Status): void {
    const text = JSON.stringify(status);
    if (text !== this.#status) this.send({ type: 'status', status });
    this.#status = text;
  }

  /** Resolves when its tiles are sent too. */
  async show(showing: Showing): Promise<void> {
    const { view, cutter } = showing;
    if (this.#picture === undefined || cutter !== (this.#picture?.cutter ?? null)) {
      this.#picture = cutter && { cutter, ledger: new TileLedger(cutter.easel.box) };
      this.#orders.clear();
      this.send({ type: 'easel', easel: cutter?.easel ?? null });
    }
    const update = this.#views.next(view);
    if (update) this.send(update);
    for (const order of this.#picture?.ledger.ordersFor(showing.knowledge.sheets) ?? []) {
      this.#orders.set(order.at.join(), order);
    }
    if (!this.#isCutting) await this.#cutTiles();
  }

  close(): void {
    this.#orders.clear();
    this.#picture = null;
  }

  async #cutTiles(): Promise<void> {
    this.#isCutting = true;
    try {
      for (const [key, order] of this.#orders) {
        this.#orders.delete(key);
        const picture = this.#picture;
        const image = await picture?.cutter.cut(order);
        if (image && picture === this.#picture) this.send({ type: 'tile', at: order.at, image });
      }
    } finally {
      this.#isCutting = false;
    }
  }
}
