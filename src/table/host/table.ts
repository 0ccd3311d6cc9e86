import type { Segment } from '../../geometry/index.ts';
import {
  type CampaignMap,
  type Edit,
  flattened,
  type History,
  historyOn,
  type Pin,
  type Point,
} from '../../scene/index.ts';
import { type Campaign, otherEndOf } from '../../simulation/index.ts';
import type { Chart } from '../link/chart.ts';
import type { Update } from '../link/messages.ts';
import { isInParty } from '../player-view.ts';
import { type Connection, Host, PARTY } from './host.ts';
import type { Seat } from './seats.ts';
import type { Stage } from './stage.ts';

/** A map's part of a stage. It is closed when nobody plays there any more. */
export type MapStage = Omit<Stage, 'scene' | 'history' | 'travel'> & { close?(): void };

/** The campaign that a table plays. */
export interface Venue {
  readonly campaign: Campaign;
  readonly history: History;
  stageOf(map: CampaignMap): MapStage;
}

/** One map in use. */
interface HostedMap {
  readonly map: CampaignMap;
  readonly host: Host;
  readonly stage: MapStage;
}

/** A screen's line, which outlasts its stay on any one map. */
interface ScreenLine {
  readonly token: string;
  readonly send: (update: Update) => void;
  stay?: { readonly room: HostedMap; readonly connection: Connection | null };
}

/** Has a host for each map in use, and keeps every screen with that of its character's map. */
export class Table {
  readonly #onError: (error: unknown) => void;
  readonly #onMoved: () => void;
  readonly #lines = new Set<ScreenLine>();
  /** Those of a campaign that the GM has left stay for as long as screens are held there. */
  readonly #rooms = new Set<HostedMap>();
  /** By token, where its screens are, or would be. */
  readonly #homes = new Map<string, HostedMap>();
  #venue!: Venue;
  #seats: readonly Seat[] = [];
  #isPaused = false;
  #isHeld = false;
  #isUnsorted = false;
  /** The map that the GM chose for the TV, and those of the party who were last shown there. */
  #tv: { readonly map?: string; readonly party: readonly string[] } = { party: [] };

  /** `onMoved` hears that screens may have gone to other maps. */
  constructor(venue: Venue, onError: (error: unknown) => void, onMoved = (): void => {}) {
    this.#onError = onError;
    this.#onMoved = onMoved;
    this.open(venue);
  }

  /** The map that the TV shows. */
  get tvMap(): CampaignMap | undefined {
    return this.#homes.get(PARTY)?.map;
  }

  /** How the TV's places lie on that map, once it has been shown something. */
  get tvChart(): Chart | undefined {
    return this.#homes.get(PARTY)?.host.chartOf(PARTY);
  }

  open(venue: Venue): void {
    this.#venue = venue;
    this.#tv = { party: [] };
    venue.campaign.subscribe((map, edit) => {
      const edits = flattened(edit);
      if (edits.some(bearsOnSeats)) this.sort();
      const host = this.#openRoom(venue.campaign.map(map))?.host;
      if (edits.some(({ type }) => type === 'resize')) host?.startAfresh();
      host?.refresh();
    });
    this.sort();
  }

  /** It stays there for as long as any of the party does, and then follows those who left. */
  showOnTv(map: string): void {
    this.#tv = { map, party: [] };
    this.sort();
  }

  setSeats(seats: readonly Seat[]): void {
    this.#seats = seats;
    for (const { host } of this.#rooms) host.setSeats(seats);
    this.sort();
  }

  /** See `Host.setPaused`. No screen changes its map meanwhile. */
  setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.sort();
    for (const room of this.#rooms) this.#freeze(room);
  }

  setHeld(isHeld: boolean): void {
    this.#isHeld = isHeld;
    this.sort();
    for (const room of this.#rooms) this.#freeze(room);
  }

  /** Null for a token that no seat has. */
  connect(token: string, send: (update: Update) => void): Connection | null {
    if (token !== PARTY && !this.#seats.some((seat) => seat.token === token)) return null;
    const line: ScreenLine = { token, send };
    this.#lines.add(line);
    this.#sortNow();
    return {
      request: (request) => line.stay?.connection?.request(request),
      close: () => {
        this.#lines.delete(line);
        line.stay?.connection?.close();
      },
    };
  }

  /** See `Host.explore`. */
  explore(ids: readonly string[]): void {
    for (const id of ids) {
      const map = this.#venue.campaign.mapOf(id);
      if (map) this.#roomOf(map).host.explore([id]);
    }
  }

  /** See `Host.witness`. */
  witness(map: string, doors: readonly Segment[], onlookers: readonly string[]): void {
    this.#roomOf(this.#venue.campaign.map(map)).host.witness(doors, onlookers);
  }

  ping(map: string, cell: Point): void {
    this.#roomOf(this.#venue.campaign.map(map)).host.ping(cell);
  }

  /** For when stages that could not look can do so again. */
  refresh(): void {
    for (const { host } of this.#rooms) host.refresh();
  }

  /** For when the stages are no longer unsettled. */
  resume(): void {
    for (const { host } of this.#rooms) host.resume();
  }

  /** Call it when maps have come or gone. The screens move once the edit under way is whole, ahead of any view of it. */
  sort(): void {
    if (!this.#isUnsorted)
      void Promise.resolve()
        .then(() => this.#sortNow())
        .catch(this.#onError);
    this.#isUnsorted = true;
    for (const room of this.#rooms) if (!this.#venue.campaign.maps.includes(room.map)) this.#freeze(room);
  }

  /** Resolves when every screen is on its map and has its view. */
  async settled(): Promise<void> {
    do {
      await Promise.resolve();
      await Promise.all(Array.from(this.#rooms, ({ host }) => host.settled()));
    } while (this.#isUnsorted || [...this.#rooms].some(({ host }) => host.isBusy));
  }

  #sortNow(): void {
    this.#isUnsorted = false;
    const isFrozen = this.#isPaused || this.#isHeld;
    const tokens = [PARTY, ...this.#seats.map(({ token }) => token)];
    for (const token of this.#homes.keys()) if (!tokens.includes(token)) this.#homes.delete(token);
    for (const token of tokens) {
      if (!isFrozen || !this.#homes.has(token)) this.#homes.set(token, this.#roomOf(this.#mapFor(token)));
    }
    for (const line of this.#lines) {
      const room = this.#homes.get(line.token);
      if (!room || room === line.stay?.room) continue;
      line.stay?.connection?.close();
      line.stay = { room, connection: room.host.connect(line.token, line.send) };
    }
    const homes = new Set(this.#homes.values());
    for (const room of this.#rooms) if (!homes.has(room)) void this.#close(room);
    this.#onMoved();
  }

  #mapFor(token: string): CampaignMap {
    const { campaign } = this.#venue;
    const { maps } = campaign;
    const home = maps.find((map) => map === this.#homes.get(token)?.map);
    if (token !== PARTY) {
      const creature = this.#seats.find((seat) => seat.token === token)?.creature;
      return campaign.mapOf(creature ?? '') ?? home ?? this.#mapFor(PARTY);
    }
    const partyOn = (map: CampaignMap): string[] => map.scene.creatures.filter(isInParty).map(({ id }) => id);
    const shownOn = (map: CampaignMap): number => partyOn(map).filter((id) => this.#tv.party.includes(id)).length;
    const peopled = maps.filter((map) => partyOn(map).length > 0);
    const chosen = peopled.find(({ id }) => id === this.#tv.map);
    const likeliest = peopled.sort((a, b) => shownOn(b) - shownOn(a)).at(0);
    // While all whom it showed are hidden, it waits for them, and shows no other map unasked.
    const isWaiting =
      !chosen && !(likeliest && shownOn(likeliest) > 0) && this.#tv.party.some((id) => campaign.mapOf(id));
    if (isWaiting && home) return home;
    const map = chosen ?? likeliest ?? home ?? maps[0];
    this.#tv = { map: map.id, party: partyOn(map) };
    return map;
  }

  #openRoom(map: CampaignMap): HostedMap | undefined {
    return [...this.#rooms].find((room) => room.map === map);
  }

  #roomOf(map: CampaignMap): HostedMap {
    const open = this.#openRoom(map);
    if (open) return open;
    const { campaign, history } = this.#venue;
    const stage = this.#venue.stageOf(map);
    const whole: Stage = Object.assign(Object.create(stage), {
      scene: map.scene,
      history: historyOn(map.id, history),
      travel(id: string, pin: Pin): Edit | undefined {
        const end = otherEndOf(campaign, pin);
        return end && campaign.send([id], end.map.id, end.pin.cell);
      },
    });
    const room = { map, stage, host: new Host(whole, this.#onError) };
    this.#rooms.add(room);
    room.host.setSeats(this.#seats);
    this.#freeze(room);
    return room;
  }

  /** A map that is no longer the campaign's must show nothing more, and have nothing remembered on it. */
  #freeze({ map, host }: HostedMap): void {
    host.setPaused(this.#isPaused || !this.#venue.campaign.maps.includes(map));
    host.setHeld(this.#isHeld);
  }

  async #close(room: HostedMap): Promise<void> {
    await room.host.settled();
    if ([...this.#homes.values()].includes(room) || room.host.isBusy || !this.#rooms.delete(room)) return;
    room.stage.close?.();
  }
}

const bearsOnSeats = (edit: Edit): boolean =>
  edit.type === 'remove' ||
  (edit.type === 'add' && edit.part === 'creatures') ||
  (edit.type === 'update' && ('player' in edit.set || 'hidden' in edit.set));
