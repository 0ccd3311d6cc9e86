// What comes of a player's request. A refusal tells only what the character would find out by trying.
import { canStep, grown, holdsCell, type Obstacles, samePoint } from '../../geometry/index.ts';
import {
  type Author,
  batch,
  type Creature,
  type Edit,
  isOpenWay,
  keyOfSheet,
  latticeOf,
  memoryOf,
  nameOf,
  type Point,
  spaceOf,
  type Step,
  type Wall,
} from '../../scene/index.ts';
import type { Permissions, Request } from '../link/messages.ts';
import { cornerAt } from '../memory/sheets.ts';
import { ARMS_REACH, canTouch, everyCell, holdsCentre, walksInto } from '../player/knowledge.ts';
import { carriedLights } from '../view/figures.ts';
import { offersTo } from '../view/offers.ts';
import { holdsRun } from '../view/rows.ts';
import { overlapOf } from '../view/segments.ts';
import type { Showing } from './feed.ts';
import type { Seat } from './seats.ts';
import type { Stage } from './stage.ts';

export interface Player {
  readonly seat: Seat;
  readonly creature: Creature;
  readonly showing: Showing;
}

/** A request that would change the game. */
export type Move = Exclude<Request, { type: 'ping' }>;

/** A walk under way. It goes a cell at a time, so that each is seen, and a foe round a corner stops it. */
export interface Walk {
  readonly type: 'walking';
  readonly path: readonly Point[];
  readonly walked: number;
  readonly step?: Step;
}

export interface MoveOutcome {
  readonly notice?: string;
  /** The step of history that it made, or added to. */
  readonly step?: Step;
  readonly isTakenBack?: boolean;
  /** What is left to walk. */
  readonly walk?: Walk;
  /** Those that swung. */
  readonly doors?: readonly Wall[];
}

type Ruling = Pick<MoveOutcome, 'notice' | 'doors'> & { readonly edit?: Edit };

const MOVED = 'You have been moved. Try again from where you stand.';
const IN_THE_WAY = 'Something is in the way.';

const NEEDS: Record<(Move | Walk)['type'], [permission: keyof Permissions, refusal: string]> = {
  step: ['move', 'The GM moves your character.'],
  walk: ['move', 'The GM moves your character.'],
  walking: ['move', 'The GM moves your character.'],
  undo: ['move', 'The GM moves your character.'],
  travel: ['move', 'The GM moves your character.'],
  door: ['doors', 'The GM opens and shuts the doors.'],
  light: ['lights', 'The GM handles your lights.'],
  aim: ['lights', 'The GM handles your lights.'],
  offer: ['lights', 'The GM handles your lights.'],
};

function swing(obstacles: Obstacles, creature: Creature, request: Extract<Request, { type: 'door' }>): Ruling {
  const isPlain = ({ kind, open }: Wall): boolean => kind === 'door' || (kind === 'secret-door' && open === true);
  // Both leaves of a double door, which a player sees as one.
  const doors = obstacles
    .wallsIn(grown(spaceOf(creature), ARMS_REACH))
    .filter((wall) => isPlain(wall) && overlapOf(wall, request) && canTouch(obstacles, creature, wall));
  if (doors.length === 0) return { notice: 'There is no door within reach there.' };
  const unswung = doors.filter(({ open = false }) => open !== request.open);
  const free = unswung.filter(({ open, locked }) => open || !locked);
  if (free.length === 0) return unswung.length > 0 ? { notice: 'The door is locked.' } : {};
  const set = { open: request.open || null };
  return { edit: batch(free.map(({ id }) => ({ type: 'update', id, set }))), doors: free };
}

function handle({ scene }: Obstacles, { id }: Creature, request: Extract<Request, { type: 'light' | 'aim' }>): Ruling {
  const carried = carriedLights(scene, [id]).find(
    ({ shown }, index) => index === request.light && shown.label === request.label,
  );
  if (carried && request.type === 'aim' && carried.shown.direction !== null) {
    const cone = { ...carried.light.cone, direction: request.direction };
    return { edit: { type: 'update', id: carried.light.id, set: { cone } } };
  }
  const action = carried?.actions.find((one) => request.type === 'light' && one.id === request.action);
  return action ? { edit: action.run().edit } : { notice: 'That cannot be done with this light.' };
}

const authorOf = ({ seat, creature }: Player): Author => ({ id: seat.token, name: nameOf(creature) });

/** Carries out the players' requests on one map. */
export class Referee {
  readonly #stage: Stage;
  /** The cells of each step that is a move which can be taken back. */
  readonly #paths = new WeakMap<Step, readonly Point[]>();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  canTakeBack(token: string): boolean {
    return this.#lastMoveOf(token) !== undefined;
  }

  answer(player: Player, request: Move | Walk): MoveOutcome {
    const { obstacles } = this.#stage;
    const { seat, creature, showing } = player;
    const { chart } = showing;
    const [permission, refusal] = NEEDS[request.type];
    if (!seat.may[permission]) return { notice: refusal };
    const { cell } = creature;
    const walk = (path: readonly Point[]): MoveOutcome => this.#walk(player, { type: 'walking', path, walked: 0 });
    switch (request.type) {
      case 'step':
        // One cell at a time, a character can feel its way through the dark.
        return walk([cell, [cell[0] + request.by[0], cell[1] + request.by[1]]]);
      case 'walk':
        if (!request.path.slice(1).every((to) => this.#knows(player, chart.toMap(to))))
          return { notice: 'You do not know that way.' };
        return walk(request.path.map(chart.toMap));
      case 'walking':
        return this.#walk(player, request);
      case 'undo':
        return this.#takeBack(player);
      case 'travel':
        return this.#carryOut(player, this.#travel(creature));
      case 'door':
        return this.#carryOut(
          player,
          swing(obstacles, creature, { ...request, from: chart.toMap(request.from), to: chart.toMap(request.to) }),
        );
      case 'offer': {
        const offer = offersTo(obstacles, creature, showing.scenery.figures).find(
          ({ label }) => label === request.label,
        );
        return offer ? this.#carryOut(player, { edit: offer.edit() }) : { notice: 'That can no longer be done.' };
      }
      default:
        return this.#carryOut(player, handle(obstacles, creature, request));
    }
  }

  #carryOut(player: Player, { edit, ...outcome }: Ruling): MoveOutcome {
    return { ...outcome, step: edit && this.#stage.history.admit(edit, authorOf(player)) };
  }

  #travel(creature: Creature): Ruling {
    const stage = this.#stage;
    const pins = stage.scene.pins.filter((pin) => isOpenWay(pin) && holdsCell(spaceOf(creature), ...pin.cell));
    if (pins.length === 0) return { notice: 'There is no way on from here.' };
    const edit = pins.map((pin) => stage.travel?.(creature.id, pin)).find(Boolean);
    return edit ? { edit } : { notice: 'Ask the GM where it leads.' };
  }

  /** Whether the character sees or remembers all the cells that it would fill there. */
  #knows({ creature: { id, size }, showing }: Player, cell: Point): boolean {
    const memory = memoryOf(this.#stage.scene);
    return everyCell(spaceOf({ cell, size }), (x, y) => {
      const sheet = memory.get(id)?.get(keyOfSheet({ at: cornerAt(latticeOf(memory), [x, y]) }));
      return holdsRun(showing.scenery.rows, x, y) || holdsCentre(sheet, x, y);
    });
  }

  /** Whether neither a wall nor a foe that the character sees bars a step. */
  #isOpen({ creature, showing }: Player, from: Point, to: Point): boolean {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    if (Math.max(Math.abs(dx), Math.abs(dy)) !== 1) return false;
    return (
      canStep(this.#stage.obstacles, { cell: from, size: creature.size }, dx, dy) &&
      !walksInto(
        showing.scenery.figures.creatures.filter(({ player }) => !player),
        creature,
        to,
      )
    );
  }

  #walk(player: Player, walk: Walk): MoveOutcome {
    const { history } = this.#stage;
    const { path, walked } = walk;
    const [from, to] = path.slice(walked);
    if (!samePoint(from, player.creature.cell)) return { notice: MOVED };
    if (!this.#isOpen(player, from, to)) return { notice: IN_THE_WAY };
    const step = walk.step ?? history.admit(batch([]), authorOf(player));
    history.amend(step, { type: 'update', id: player.creature.id, set: { cell: to } });
    this.#paths.set(step, path.slice(0, walked + 2));
    return { step, walk: walked + 2 < path.length ? { ...walk, walked: walked + 1, step } : undefined };
  }

  /** A door that has been shut meanwhile is found by walking up to it. A refusal would tell of it from afar. */
  #takeBack(player: Player): MoveOutcome {
    const back = this.#lastMoveOf(player.seat.token)?.toReversed();
    if (!back) return { notice: 'There is no move to take back.' };
    if (!samePoint(back[0], player.creature.cell)) return { notice: MOVED };
    if (!back.slice(1).every((to, index) => this.#isOpen(player, back[index], to))) {
      return this.#walk(player, { type: 'walking', path: back, walked: 0 });
    }
    return { isTakenBack: true, notice: this.#stage.history.undo(authorOf(player)).length > 0 ? MOVED : undefined };
  }

  /** What was done after a move cannot be taken back, so neither can the move. */
  #lastMoveOf(token: string): readonly Point[] | undefined {
    const step = this.#stage.history.latestOf(token);
    return step && this.#paths.get(step);
  }
}
