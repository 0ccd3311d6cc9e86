import { Chart } from '../link/chart.ts';
import type { Receipt, Status, Update } from '../link/messages.ts';
import { SeatPicture, TileSender } from '../link/tile-stream.ts';
import { type Recollection, ViewReceiver, ViewSender } from '../link/views.ts';
import type { Scenery } from '../view/view.ts';

/** What a seat is shown, in the map's places. While the table is paused, the last one stands. */
export interface Showing {
  readonly chart: Chart;
  readonly scenery: Scenery;
  readonly memory: Recollection;
  readonly picture: SeatPicture | null;
}

/** Keeps one screen up to date. It sends nothing unless something has changed for that screen. */
export class ScreenFeed {
  readonly token: string;
  readonly send: (update: Update) => void;
  readonly #isRemote: boolean;
  #views: ViewSender | undefined;
  /** The screen's own view, from which its tiles follow. It is kept only where there is a picture. */
  #receiver = new ViewReceiver();
  #status = '';
  #showing: Showing | undefined;
  #tiles: TileSender | null = null;

  constructor(token: string, isRemote: boolean, send: (update: Update) => void) {
    this.token = token;
    this.#isRemote = isRemote;
    this.send = send;
  }

  tell(status: Status): void {
    const text = JSON.stringify(status);
    if (text !== this.#status) this.send({ type: 'status', status });
    this.#status = text;
  }

  async show(showing: Showing): Promise<void> {
    const [before, { chart, scenery, memory, picture }] = [this.#showing, showing];
    this.#showing = showing;
    if (!this.#views || chart !== before?.chart || (picture && !before.picture)) this.#views = new ViewSender(chart);
    if (picture !== before?.picture) {
      this.#tiles?.close();
      this.#tiles = picture && new TileSender(picture, this.#isRemote, this.send);
      this.send({ type: 'picture', key: picture?.key ?? null });
    }
    const update = this.#views.next(scenery, memory);
    if (update) this.send(update);
    if (update || picture !== before?.picture) await this.#tiles?.show(this.#receiver.next(update ?? { type: 'view' }));
  }

  async hear(receipt: Receipt): Promise<void> {
    await this.#tiles?.hear(receipt);
  }

  close(): void {
    this.#tiles?.close();
  }
}
