import type { Segment } from '../../geometry/index.ts';
import type { Creature, Point, Step } from '../../scene/index.ts';
import { Chart } from '../link/chart.ts';
import { NOTHING_ALLOWED, type Receipt, type Request, type Update } from '../link/messages.ts';
import { SeatPicture } from '../link/tile-stream.ts';
import { isInParty } from '../player-view.ts';
import { holdsRun } from '../view/rows.ts';
import { sceneryOf } from '../view/view.ts';
import { Explorer, recollectionOf } from './explorer.ts';
import { ScreenFeed, type Showing } from './feed.ts';
import { type Move, type MoveOutcome, Referee, type Walk } from './referee.ts';
import type { Seat } from './seats.ts';
import type { Stage } from './stage.ts';

/** In place of a seat's token: the screen that all share, which shows the party and asks for nothing. */
export const PARTY = 'party';

/** One screen's line to the table. */
export interface Connection {
  request(request: Request | Receipt): void;
  close(): void;
}

/** Of one screen's requests, so that no player can bury the GM's page in work. */
const MOST_WAITING = 16;

/** The GM's side of the table: it decides what comes of each request, and what each screen is shown. */
export class Host {
  readonly #stage: Stage;
  readonly #onError: (error: unknown) => void;
  readonly #explorer: Explorer;
  readonly #feeds = new Set<ScreenFeed>();
  /** By token, each with the era in which it was made. */
  readonly #showings = new Map<string, Showing & { readonly era: number }>();
  /** The screens take turns, the first one next. */
  readonly #waiting = new Map<ScreenFeed, (Move | Walk)[]>();
  #referee: Referee;
  /** The tokens of the screens that have yet to be shown anything. */
  readonly #joined = new Set<string>();
  #seats = new Map<string, Seat>();
  #isPaused = false;
  #isHeld = false;
  /** Rises when places on the map change their meaning, so that answers on their way are void. */
  #era = 0;
  #isStale = false;
  /** The ordinal of the latest step that the screens have been shown. */
  #shown = 0;
  #running: Promise<void> | undefined;
  /** The looks that no screen waits for. */
  readonly #pending = new Set<Promise<unknown>>();

  constructor(stage: Stage, onError: (error: unknown) => void) {
    this.#stage = stage;
    this.#onError = onError;
    this.#explorer = new Explorer(stage);
    this.#referee = new Referee(stage);
  }

  /** A screen whose seat is no longer among them is sent nothing more. */
  setSeats(seats: readonly Seat[]): void {
    this.#seats = new Map(seats.map((seat) => [seat.token, seat]));
    const isGone = (token: string): boolean => token !== PARTY && !this.#seats.has(token);
    for (const feed of this.#feeds) if (isGone(feed.token)) this.#drop(feed);
    for (const token of this.#showings.keys()) if (isGone(token)) this.#showings.delete(token);
    this.refresh();
  }

  /** While it is paused, every screen stays as it is, requests are refused and nothing is explored. */
  setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.#freezeOrThaw();
  }

  /**
   * The same, except that the GM's own walks and doors explore: for a scene that the players are not in yet.
   * @internal
   */
  setHeld(isHeld: boolean): void {
    this.#isHeld = isHeld;
    this.#freezeOrThaw();
  }

  /** @internal For when another scene is opened, or this one is resized. */
  startAfresh(): void {
    this.#era++;
    this.#shown = 0;
    this.#explorer.startAfresh();
    this.#referee = new Referee(this.#stage);
    this.#waiting.clear();
    this.refresh();
  }

  /** Null for a token that no seat has. */
  connect(token: string, send: (update: Update) => void): Connection | null {
    if (token !== PARTY && !this.#seats.has(token)) return null;
    const feed = new ScreenFeed(token, token !== PARTY, send);
    this.#feeds.add(feed);
    // The other screens have all that they need.
    if (this.#isFrozen) this.#deliver(feed);
    this.#joined.add(token);
    this.resume();
    return { request: (request) => this.#take(feed, request), close: () => this.#drop(feed) };
  }

  /** @internal How the places that a seat is sent lie on the map, once it has been shown something. */
  chartOf(token: string): Chart | undefined {
    return this.#showings.get(token)?.chart;
  }

  /** @internal Has creatures remember what they see now, as part of the latest step, although no screen may show it. */
  explore(ids: readonly string[]): void {
    if (!this.#isPaused) for (const id of ids) this.#await(this.#explorer.explore(id, this.#stage.history.latest));
  }

  /**
   * The same for the players' characters who see one of the doors that have just swung, and for `onlookers` who do.
   * @internal
   */
  witness(doors: readonly Segment[], onlookers: readonly string[] = []): void {
    if (this.#isPaused) return;
    const shown = new Set(
      this.#isHeld ? [] : [...this.#feeds].flatMap(({ token }) => this.#viewersOf(token)).map(({ id }) => id),
    );
    for (const { id, player } of this.#stage.scene.creatures) {
      if ((player || onlookers.includes(id)) && !shown.has(id))
        this.#await(this.#explorer.witness(id, this.#stage.history.latest, doors));
    }
  }

  /** @internal Points a cell out, on the screens that show it. */
  ping(cell: Point): void {
    this.#stage.ping?.(cell);
    for (const feed of this.#isFrozen ? [] : this.#feeds) {
      const showing = this.#showings.get(feed.token);
      if (showing && holdsRun(showing.scenery.rows, ...cell))
        feed.send({ type: 'ping', cell: showing.chart.fromMap(cell) });
    }
  }

  /** Call it after every edit. Calls that come while views are being worked out are merged into one. */
  refresh(): void {
    if (this.#explorer.isRemembering) return;
    this.#explorer.lookAgain();
    this.#isStale = true;
    this.resume();
  }

  /** @internal For when the stage is no longer unsettled. */
  resume(): void {
    this.#running ??= this.#run();
  }

  /** @internal */
  get isBusy(): boolean {
    return this.#running !== undefined || this.#pending.size > 0;
  }

  /** Resolves when every request so far is answered, all that was seen is remembered, and every screen has its view. */
  async settled(): Promise<void> {
    while (this.isBusy) await Promise.all([this.#running, ...this.#pending]);
  }

  #await(look: Promise<unknown>): void {
    const work: Promise<unknown> = look.catch(this.#onError).finally(() => this.#pending.delete(work));
    this.#pending.add(work);
  }

  get #isFrozen(): boolean {
    return this.#isPaused || this.#isHeld;
  }

  #freezeOrThaw(): void {
    if (!this.#isFrozen) return this.refresh();
    this.#waiting.clear();
    // A screen that joins meanwhile is given memory as it is now.
    for (const { memory } of this.#showings.values()) memory.sheets();
    for (const feed of this.#feeds) this.#tell(feed);
  }

  async #run(): Promise<void> {
    try {
      // The edit that woke it may be the first of several.
      await Promise.resolve();
      while (
        !this.#isFrozen &&
        !this.#stage.isUnsettled &&
        (this.#isStale || this.#joined.size + this.#waiting.size > 0)
      ) {
        const move = this.#isStale || this.#joined.size > 0 ? undefined : this.#answerNext();
        if (this.#isStale || this.#joined.size > 0) await this.#publish(move?.token, move?.step);
      }
    } catch (error) {
      this.#onError(error);
    } finally {
      this.#running = undefined;
    }
  }

  async #publish(first?: string, step?: Step): Promise<void> {
    const { latest } = this.#stage.history;
    const cause = step ?? (latest && latest.ordinal > this.#shown ? latest : undefined);
    this.#shown = Math.max(this.#shown, latest?.ordinal ?? 0);
    const due = this.#isStale ? Array.from(this.#feeds, ({ token }) => token) : [...this.#joined];
    this.#isStale = false;
    this.#joined.clear();
    const errors: unknown[] = [];
    const publishTo = (token: string): Promise<void> =>
      this.#publishTo(token, cause).catch((error: unknown) => {
        errors.push(error);
        // A walk that its player cannot see must not go on, now or later.
        for (const feed of this.#feeds) if (feed.token === token) this.#waiting.delete(feed);
      });
    await Promise.all(Array.from(new Set(first ? [first, ...due] : due), publishTo));
    if (errors.length > 0) this.#onError(errors[0]);
  }

  /** Whatever a screen is shown is remembered, and the two go out together. */
  async #publishTo(token: string, cause: Step | undefined): Promise<void> {
    const [stage, era] = [this.#stage, this.#era];
    const ids = this.#viewersOf(token).map(({ id }) => id);
    const { picture } = stage.scene;
    const [cutter, ...party] = await Promise.all([
      picture && stage.cutterFor(picture),
      ...ids.map((id) => this.#explorer.explore(id, cause)),
    ]);
    if (this.#isFrozen || era !== this.#era) return;
    if (party.length > 0) {
      const last = this.#showings.get(token);
      const before = last?.era === era ? last : undefined;
      const scenery = sceneryOf(party.map(({ sighting }) => sighting));
      const chart = before?.chart ?? new Chart(scenery.figures);
      this.#showings.set(token, {
        era,
        scenery,
        chart,
        memory: recollectionOf(stage.scene, ids, party),
        picture: before?.picture?.cutter === cutter ? before.picture : cutter && new SeatPicture(cutter, chart),
      });
    } else this.#showings.delete(token);
    for (const feed of this.#feeds) if (feed.token === token) this.#deliver(feed);
  }

  #viewersOf(token: string): Creature[] {
    const own = this.#seats.get(token)?.creature;
    return this.#stage.scene.creatures.filter(token === PARTY ? isInParty : ({ id, player }) => player && id === own);
  }

  #deliver(feed: ScreenFeed): void {
    const showing = this.#showings.get(feed.token);
    if (showing) feed.show(showing).catch(this.#onError);
    this.#tell(feed);
  }

  #tell(feed: ScreenFeed): void {
    const { token } = feed;
    feed.tell({
      paused: this.#isFrozen,
      present: this.#showings.has(token),
      may: this.#seats.get(token)?.may ?? NOTHING_ALLOWED,
      canUndo: this.#referee.canTakeBack(token),
    });
  }

  #drop(feed: ScreenFeed): void {
    feed.close();
    this.#feeds.delete(feed);
    this.#waiting.delete(feed);
  }

  #take(feed: ScreenFeed, request: Request | Receipt): void {
    if (!this.#seats.has(feed.token) || !this.#feeds.has(feed)) return;
    if (request.type === 'receipt') return void feed.hear(request).catch(this.#onError);
    if (request.type === 'ping') {
      const showing = this.#showings.get(feed.token);
      const cell = showing?.chart.toMap(request.cell);
      return showing && cell && !this.#isFrozen && holdsRun(showing.scenery.rows, ...cell)
        ? this.ping(cell)
        : undefined;
    }
    // During the GM's drag nothing answers, so a player presses again and again, and means it once.
    const earlier = this.#stage.isUnsettled ? [] : (this.#waiting.get(feed) ?? []);
    if (this.#isFrozen) feed.send({ type: 'notice', text: 'The GM has paused the game.' });
    else if (earlier.length >= MOST_WAITING) feed.send({ type: 'notice', text: 'Not so fast.' });
    else this.#waiting.set(feed, [...earlier, request]);
    this.resume();
  }

  /** Answers one request, or walks one cell. */
  #answerNext(): { readonly token: string; readonly step?: Step } {
    const [[feed, [request, ...rest]]] = this.#waiting;
    const { token } = feed;
    const [creature, showing] = [this.#viewersOf(token).at(0), this.#showings.get(token)];
    const seat = this.#seats.get(token) as Seat;
    this.#waiting.delete(feed);
    const outcome: MoveOutcome =
      creature && showing
        ? this.#referee.answer({ seat, creature, showing }, request)
        : { notice: 'Your character is not on this map.' };
    if (outcome.notice) feed.send({ type: 'notice', text: outcome.notice });
    if (outcome.walk) rest.unshift(outcome.walk);
    if (rest.length > 0) this.#waiting.set(feed, rest);
    if (outcome.step || outcome.isTakenBack) this.refresh();
    if (outcome.doors) this.witness(outcome.doors);
    return { token, step: outcome.step };
  }
}
