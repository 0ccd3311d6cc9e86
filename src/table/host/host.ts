import { batch, type Creature, type Edit, flattened, isEmpty, nameOf } from '../../scene/index.ts';
import type { Chart } from '../link/chart.ts';
import { NOTHING_ALLOWED, type Request, type Update } from '../link/messages.ts';
import { type Deed, exploration } from '../memory/explore.ts';
import { recall } from '../memory/recall.ts';
import { isInParty } from '../view/party.ts';
import { Feed } from './feed.ts';
import { Moves } from './moves.ts';
import { type Ruling, refusalOf, rule, walk } from './referee.ts';
import type { Seat } from './seats.ts';
import { type Showing, showingOf } from './showing.ts';
import type { Stage } from './stage.ts';

/** In place of a seat's token: the screen that all share, which shows the party and asks for nothing. */
export const PARTY = 'party';

/** One screen's line to the table. */
export interface Connection {
  request(request: Request): void;
  close(): void;
}

/** Of one seat's deeds, so that no player can bury the GM's page in work. */
const MOST_UNEXPLORED = 6;

/** The GM's side of the table: it decides what comes of each request, and what each screen is shown. */
export class Host {
  readonly #stage: Stage;
  readonly #onError: (error: unknown) => void;
  readonly #feeds = new Set<Feed>();
  /** By token, each with the era in which it was made. */
  readonly #showings = new Map<string, Showing & { readonly era: number }>();
  readonly #moves = new Moves();
  /** With the first actor of each. */
  readonly #exploring = new Map<Promise<void>, string | undefined>();
  /** Each screen's latest request during the GM's drag. Acting on it then would explore a scene that never was. */
  readonly #waiting = new Map<Feed, Request>();
  #seats = new Map<string, Seat>();
  #paused = false;
  /** Rises when places on the map change their meaning, so that answers on their way are void. */
  #era = 0;
  #isStale = false;
  #publishing: Promise<void> | undefined;

  constructor(stage: Stage, onError: (error: unknown) => void) {
    this.#stage = stage;
    this.#onError = onError;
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
  setPaused(paused: boolean): void {
    this.#paused = paused;
    if (!paused) return this.refresh();
    this.#waiting.clear();
    for (const feed of this.#feeds) this.#tell(feed);
  }

  /** For when another scene is opened, or this one is resized. */
  startAfresh(): void {
    this.#era++;
    this.#moves.sealAll();
    this.#waiting.clear();
    this.refresh();
  }

  /** For when the GM has revealed or hidden something, which taking back an earlier move must not undo. */
  keepMemory(): void {
    this.#moves.keepAllMemory();
  }

  /** Null for a token that no seat has. */
  connect(token: string, send: (update: Update) => void): Connection | null {
    if (token !== PARTY && !this.#seats.has(token)) return null;
    const feed = new Feed(token, send);
    this.#feeds.add(feed);
    if (this.#paused) this.#deliver(feed);
    this.refresh();
    return { request: (request) => this.#answer(feed, request), close: () => this.#drop(feed) };
  }

  /** How the places that a seat is sent lie on the map, once it has been shown something. */
  chartOf(token: string): Chart | undefined {
    return this.#showings.get(token)?.chart;
  }

  /** Has those who saw a deed remember it. `apply` is given the edit once it is known. */
  explore(deed: Deed, apply: (edit: Edit) => void): void {
    if (this.#paused) return;
    const era = this.#era;
    const work = this.#stage
      .witnesses(deed)
      .then((witnesses) => {
        const edit = era === this.#era ? exploration(this.#stage.scene, witnesses) : batch([]);
        if (!isEmpty(edit)) apply(edit);
        this.#moves.keepMemoryOf(deed.actors);
      })
      .catch(this.#onError)
      .finally(() => this.#exploring.delete(work));
    this.#exploring.set(work, deed.actors[0]);
  }

  /** Call it after every edit. Calls that come while views are being worked out are merged into one. */
  refresh(): void {
    this.#isStale = true;
    this.#publishing ??= this.#publish();
  }

  /** Resolves when all that has happened so far is remembered, and every screen has its view. */
  async settled(): Promise<void> {
    while (this.#publishing || this.#exploring.size > 0)
      await Promise.all([this.#publishing, ...this.#exploring.keys()]);
  }

  async #publish(): Promise<void> {
    try {
      do {
        // A step and what it explores go out together.
        await Promise.all(this.#exploring.keys());
        this.#isStale = false;
        if (this.#paused || this.#stage.isUnsettled) return;
        for (const [feed, request] of this.#waiting) this.#answer(feed, request);
        const tokens = new Set(Array.from(this.#feeds, ({ token }) => token));
        await Promise.all(Array.from(tokens, (token) => this.#publishTo(token)));
      } while (this.#isStale);
    } catch (error) {
      this.#onError(error);
    } finally {
      this.#publishing = undefined;
    }
  }

  async #publishTo(token: string): Promise<void> {
    const [stage, era] = [this.#stage, this.#era];
    const ids = this.#viewersOf(token).map(({ id }) => id);
    const { picture } = stage.scene;
    const memory = recall(stage.scene, ids);
    const answers = ids.length > 0 ? await Promise.all([stage.view(ids), picture && stage.cutterFor(picture)]) : null;
    if (this.#paused || era !== this.#era) return;
    if (answers) {
      const [[present, cutter], before] = [answers, this.#showings.get(token)];
      const showing = showingOf({ ...present, memory }, cutter, before?.era === era ? before : undefined);
      this.#showings.set(token, { ...showing, era });
    } else this.#showings.delete(token);
    for (const feed of this.#feeds) if (feed.token === token) this.#deliver(feed);
  }

  #viewersOf(token: string): Creature[] {
    const own = this.#seats.get(token)?.creature;
    return this.#stage.scene.creatures.filter(token === PARTY ? isInParty : ({ id, player }) => player && id === own);
  }

  #deliver(feed: Feed): void {
    const showing = this.#showings.get(feed.token);
    if (showing) feed.show(showing).catch(this.#onError);
    this.#tell(feed);
  }

  #tell(feed: Feed): void {
    const { token } = feed;
    feed.tell({
      paused: this.#paused,
      present: this.#showings.has(token),
      may: this.#seats.get(token)?.may ?? NOTHING_ALLOWED,
      canUndo: this.#moves.has(token),
    });
  }

  #drop(feed: Feed): void {
    feed.close();
    this.#feeds.delete(feed);
    this.#waiting.delete(feed);
  }

  #answer(feed: Feed, request: Request): void {
    const seat = this.#seats.get(feed.token);
    if (!seat || !this.#feeds.has(feed)) return;
    if (this.#stage.isUnsettled && !this.#paused) return void this.#waiting.set(feed, request);
    this.#waiting.delete(feed);
    const text = this.#paused
      ? 'The GM has paused the game.'
      : (refusalOf(seat.may, request) ?? this.#act(seat, request));
    if (text !== undefined) feed.send({ type: 'notice', text });
    this.refresh();
  }

  /** Gives what the player is to be told, if anything. */
  #act({ token }: Seat, request: Request): string | undefined {
    const [creature, showing] = [this.#viewersOf(token).at(0), this.#showings.get(token)];
    if (!creature || !showing) return 'Your character is not on this map.';
    if ([...this.#exploring.values()].filter((id) => id === creature.id).length >= MOST_UNEXPLORED) {
      return 'Not so fast.';
    }
    if (request.type === 'undo') return this.#takeBack(token, creature);
    return this.#carryOut(token, creature, rule(this.#stage.obstacles, creature, showing, request));
  }

  #carryOut(token: string, creature: Creature, { edit, path, notice }: Ruling): string | undefined {
    if (!edit) return notice;
    const [stage, author] = [this.#stage, nameOf(creature)];
    const inverse = stage.admit(edit, author);
    const move = path && this.#moves.add(token, creature.id, path);
    // What was done after a move cannot be taken back, so neither can the move.
    if (!move) this.#moves.seal(token);
    this.explore({ inverse, actors: [creature.id], through: path?.slice(1, -1) }, (explored) => {
      if (move?.isTakenBack) return;
      const forget = stage.admit(explored, author);
      if (move) move.forget = forget;
    });
    return notice;
  }

  /**
   * A move is taken back by walking it backwards. If a door has been shut meanwhile, that is a walk like any other,
   * which ends at the door: a refusal would tell of it from afar.
   */
  #takeBack(token: string, creature: Creature): string | undefined {
    const stage = this.#stage;
    const move = this.#moves.pop(token);
    if (!move) return 'There is no move to take back.';
    const ruling = walk(stage.obstacles, creature, move.path.toReversed());
    if (!ruling.edit || ruling.notice) {
      this.#moves.seal(token);
      return this.#carryOut(token, creature, ruling);
    }
    move.isTakenBack = true;
    const forget = flattened(move.forget).filter((one) => one.type === 'remember' && stage.scene.memory?.has(one.id));
    stage.admit(batch([ruling.edit, ...forget]), nameOf(creature));
    return undefined;
  }
}
