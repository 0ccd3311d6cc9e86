import type { Status, Update } from '../link/messages.ts';
import { TileLedger, type TileOrder } from '../link/tiles.ts';
import { ViewSender } from '../link/views.ts';
import type { Showing } from './showing.ts';

/** Keeps one screen up to date. It sends nothing unless something has changed for that screen. */
export class Feed {
  readonly token: string;
  readonly send: (update: Update) => void;
  /** By place, so that a tile which grows again before it is cut is sent once. */
  readonly #orders = new Map<string, TileOrder>();
  #views = new ViewSender();
  #status = '';
  #showing: Showing | undefined;
  #ledger: TileLedger | null = null;
  #isCutting = false;

  constructor(token: string, send: (update: Update) => void) {
    this.token = token;
    this.send = send;
  }

  tell(status: Status): void {
    const text = JSON.stringify(status);
    if (text !== this.#status) this.send({ type: 'status', status });
    this.#status = text;
  }

  /** Resolves when its tiles are sent too. */
  async show(showing: Showing): Promise<void> {
    const [before, { chart, knowledge, picture }] = [this.#showing, showing];
    this.#showing = showing;
    if (chart !== before?.chart) this.#views = new ViewSender();
    if (picture !== before?.picture) {
      this.#ledger = picture && new TileLedger(chart.boxFromMap(picture.cutter.box), picture.cutter.pixelsPerCell);
      this.#orders.clear();
      this.send({ type: 'picture', key: picture?.key ?? null });
    }
    const update = this.#views.next(knowledge.view);
    if (update) this.send(update);
    for (const order of this.#ledger?.ordersFor(knowledge) ?? []) this.#orders.set(order.at.join(), order);
    if (!this.#isCutting) await this.#cutTiles();
  }

  close(): void {
    this.#orders.clear();
    this.#ledger = null;
  }

  async #cutTiles(): Promise<void> {
    this.#isCutting = true;
    try {
      for (const [key, order] of this.#orders) {
        this.#orders.delete(key);
        const [showing, ledger] = [this.#showing, this.#ledger];
        if (!showing?.picture || !ledger) return;
        const onMap = { ...order, at: showing.chart.toMap(order.at) };
        const image = await showing.picture.cutter.cut(onMap, ledger.pixelsPerCell);
        if (ledger === this.#ledger) this.send({ type: 'tile', at: order.at, image });
      }
    } finally {
      this.#isCutting = false;
    }
  }
}
