// A stream of views as changes, and back again.

import {
  GUISES,
  inMapOrder,
  isBlank,
  keyOfSheet,
  type Point,
  type Sheet,
  sheetWith,
  STEPS_PER_CELL,
} from '../../scene/index.ts';
import { withGlimpse } from '../memory/recall.ts';
import { glimpseOf } from '../memory/sheets.ts';
import { surveyOf } from '../memory/survey.ts';
import { guiseOf, type PlayerView, type SeenLight, type SeenWall, wallInGuise } from '../player-view.ts';
import type { Plan } from '../view/field.ts';
import type { SeenFigures } from '../view/figures.ts';
import {
  type Comparator,
  compareLights,
  compareNumbers,
  compareTexts,
  compareWalls,
  isSameList,
} from '../view/order.ts';
import { type Row, RUN_FIELDS } from '../view/rows.ts';
import { rockShown, type Scenery, viewOfScenery } from '../view/view.ts';
import type { Chart } from './chart.ts';
import type { Changes, PackedFigures, Update } from './messages.ts';

export type ViewUpdate = Extract<Update, { type: 'view' }>;

/** What some creatures remember, as of one view. Most steps need only the stamps. */
export interface Recollection {
  /** It is the same for as long as their memory is. */
  readonly stamp: string;
  /** The stamp of the memory that became this one by nothing but the view's own plans, if there is one. */
  readonly learntFrom: string | null;
  readonly sheets: () => readonly Sheet[];
  readonly hasRock: () => boolean;
}

/** How the items of one sorted list travel: as small whole numbers, which deflate well. */
interface Coding<Item> {
  readonly order: Comparator<Item>;
  readonly pack: (item: Item, origin: Point) => number[];
  readonly unpack: (numbers: readonly number[]) => Item;
}

/** Points as steps from the point before. */
const packPoints = (flat: readonly number[], origin: Point): number[] =>
  flat.map((value, i) => (value - (i < 2 ? origin[i] : flat[i - 2])) * STEPS_PER_CELL);

function unpackPoints(steps: readonly number[]): number[] {
  const flat: number[] = [];
  for (const step of steps) flat.push((flat.at(-2) ?? 0) + step / STEPS_PER_CELL);
  return flat;
}

const ROWS: Coding<Row> = {
  order: compareNumbers,
  pack: (row, [x, y]) =>
    row.map((value, i) =>
      i === 0
        ? value - y
        : i % RUN_FIELDS === 1
          ? value - (i === 1 ? x : row[i - 4])
          : i % RUN_FIELDS === 2
            ? value - row[i - 1]
            : value,
    ),
  unpack(numbers) {
    const row = [...numbers];
    for (let i = 1; i < row.length; i += RUN_FIELDS) {
      if (i > 1) row[i] += row[i - 4];
      row[i + 1] += row[i];
    }
    return row;
  },
};
const OUTLINES: Coding<readonly number[]> = { order: compareNumbers, pack: packPoints, unpack: unpackPoints };
const WALLS: Coding<SeenWall> = {
  order: compareWalls,
  pack: (wall, origin) => [...packPoints([...wall.from, ...wall.to], origin), GUISES.indexOf(guiseOf(wall))],
  unpack(numbers) {
    const [x0, y0, x1, y1] = unpackPoints(numbers);
    return wallInGuise({ from: [x0, y0], to: [x1, y1] }, GUISES[numbers[4]]);
  },
};

const LIGHTS: Coding<SeenLight> = {
  order: compareLights,
  pack: ({ at, color, flickers, rings, depths }, origin) => [
    ...packPoints(at, origin),
    Number.parseInt(color.slice(1), 16),
    Number(flickers),
    rings.length,
    ...rings.flatMap(([cells, value]) => [cells * STEPS_PER_CELL, value]),
    ...depths,
  ],
  unpack: ([x, y, rgb, flickers, count, ...rest]) => ({
    at: [x / STEPS_PER_CELL, y / STEPS_PER_CELL],
    color: `#${rgb.toString(16).padStart(6, '0')}`,
    flickers: flickers === 1,
    rings: Array.from({ length: count }, (_, ring) => [rest[2 * ring] / STEPS_PER_CELL, rest[2 * ring + 1]]),
    depths: rest.slice(2 * count),
  }),
};

/** Empty if the two are the same. */
function changesOf<Item>(
  before: readonly Item[],
  after: readonly Item[],
  { order, pack }: Coding<Item>,
  origin: Point,
): Changes {
  const changes: Changes = [];
  const count = (sign: number): void => {
    const last = changes.at(-1);
    if (typeof last === 'number' && last * sign > 0) changes[changes.length - 1] = last + sign;
    else changes.push(sign);
  };
  for (let i = 0, j = 0; before !== after && (i < before.length || j < after.length); ) {
    const rank = i === before.length ? 1 : j === after.length ? -1 : order(before[i], after[j]);
    if (rank > 0) changes.push(pack(after[j], origin));
    else count(rank < 0 ? -1 : 1);
    if (rank <= 0) i++;
    if (rank >= 0) j++;
  }
  const last = changes.at(-1);
  return typeof last === 'number' && last > 0 ? changes.slice(0, -1) : changes;
}

function changed<Item>(
  before: readonly Item[],
  changes: Changes | undefined,
  { unpack }: Coding<Item>,
): readonly Item[] {
  if (!changes?.length) return before;
  let next = 0;
  const parts = changes.flatMap((change) => {
    if (typeof change !== 'number') return [unpack(change)];
    next += Math.abs(change);
    return change > 0 ? before.slice(next - change, next) : [];
  });
  return parts.concat(before.slice(next));
}

const NO_PLAN: Plan = { outlines: [], walls: [] };

/** Tells one screen what is new in each view, in the places of its chart. */
export class ViewSender {
  readonly #chart: Chart;
  readonly #portraits = new Map<string, number>();
  #scenery: Scenery | undefined;
  /** As JSON. */
  #sent = { game: '', scales: '', figures: '' };
  #creatures: readonly string[] = [];
  #stamp: string | undefined;
  #sheets: readonly Sheet[] = [];
  #hasLearnt = false;

  constructor(chart: Chart) {
    this.#chart = chart;
  }

  /** Null if nothing is new. */
  next(scenery: Scenery, memory: Recollection): ViewUpdate | null {
    const [before, { origin }, portraitsSent] = [this.#scenery, this.#chart, this.#portraits.size];
    this.#scenery = scenery;
    const isNew = (name: 'game' | 'scales' | 'figures', part: unknown): boolean => {
      const last = this.#sent[name];
      this.#sent[name] = JSON.stringify(part);
      return this.#sent[name] !== last;
    };
    const { rules, scales, grid } = scenery;
    const rock = rockShown(scenery, memory.hasRock);
    const hasNewScales = scales !== before?.scales && isNew('scales', scales);
    const { creatures, ...others } = this.#packed(scenery.figures);
    const hasNewOthers = isNew('figures', others);
    const lastCreatures = this.#creatures;
    const places = new Map(lastCreatures.map((text, place) => [text, place]));
    this.#creatures = creatures.map((one) => JSON.stringify(one));
    const figures = { creatures: creatures.map((one, index) => places.get(this.#creatures[index]) ?? one), ...others };

    const rows = changesOf(before?.rows ?? [], scenery.rows, ROWS, origin);
    const lights = changesOf(before?.lights ?? [], scenery.lights, LIGHTS, origin);
    const plans = scenery.plans.map((plan, member) => {
      const old = before?.plans[member] ?? NO_PLAN;
      const [outlines, walls] = [
        changesOf(old.outlines, plan.outlines, OUTLINES, origin),
        changesOf(old.walls, plan.walls, WALLS, origin),
      ];
      return outlines.length + walls.length > 0 ? { outlines, walls } : null;
    });
    const parts = {
      first: before ? undefined : (true as const),
      game: isNew('game', [rules, grid, rock]) || hasNewScales ? { rules, scales, grid, rock } : undefined,
      rows: rows.length > 0 ? rows : undefined,
      lights: lights.length > 0 ? lights : undefined,
      plans: plans.some(Boolean) || plans.length !== before?.plans.length ? plans : undefined,
      figures: hasNewOthers || !isSameList(lastCreatures, this.#creatures, compareTexts) ? figures : undefined,
      portraits: this.#portraits.size > portraitsSent ? [...this.#portraits.keys()].slice(portraitsSent) : undefined,
      ...this.#newsOf(memory),
    };
    return Object.values(parts).some(Boolean) ? { type: 'view', ...parts } : null;
  }

  #packed({ creatures, markers, flames, ways, carried, offers }: SeenFigures): PackedFigures {
    const { fromMap } = this.#chart;
    const placeOf = (portrait: string): number => {
      if (!this.#portraits.has(portrait)) this.#portraits.set(portrait, this.#portraits.size);
      return this.#portraits.get(portrait) as number;
    };
    return {
      creatures: creatures.map((one) => ({
        ...one,
        cell: fromMap(one.cell),
        portrait: one.portrait === null ? null : placeOf(one.portrait),
      })),
      markers: markers.map(fromMap),
      ways: ways.map((way) => ({ ...way, cell: fromMap(way.cell) })),
      flames: flames.map((flame) => ({ ...flame, at: fromMap(flame.at) })),
      carried,
      offers,
    };
  }

  #newsOf({ stamp, learntFrom, sheets }: Recollection): Pick<ViewUpdate, 'learns' | 'sheets'> {
    const [last, lastSheets, hadLearnt] = [this.#stamp, this.#sheets, this.#hasLearnt];
    this.#stamp = stamp;
    if (stamp === last) return {};
    this.#hasLearnt = learntFrom === last;
    if (this.#hasLearnt) return { learns: true };
    this.#sheets = sheets();
    const news = this.#chart.sheetsChanged(lastSheets, this.#sheets);
    return news.length > 0 || hadLearnt ? { sheets: news } : {};
  }
}

/** Puts together the views that a `ViewSender` took apart. */
export class ViewReceiver {
  #scenery: Scenery | undefined;
  #portraits: string[] = [];
  /** As they were sent, and with what has been learnt since. */
  #sent = new Map<string, Sheet>();
  #known = new Map<string, Sheet>();
  /** The plans that memory already holds. */
  #learnt = new WeakSet<Plan>();
  #memory: readonly Sheet[] = [];

  next(update: ViewUpdate): PlayerView {
    if (update.first) [this.#scenery, this.#portraits, this.#sent] = [undefined, [], new Map()];
    const before = this.#scenery as Scenery;
    this.#portraits.push(...(update.portraits ?? []));
    const { rules, scales, grid, rock } = update.game ?? before;
    const plans = update.plans?.map((news, member) => {
      const old = before?.plans[member] ?? NO_PLAN;
      return news
        ? { outlines: changed(old.outlines, news.outlines, OUTLINES), walls: changed(old.walls, news.walls, WALLS) }
        : old;
    });
    const figures = update.figures && {
      ...update.figures,
      creatures: update.figures.creatures.map((one) =>
        typeof one === 'number'
          ? before.figures.creatures[one]
          : { ...one, portrait: one.portrait === null ? null : this.#portraits[one.portrait] },
      ),
    };
    this.#scenery = {
      rules,
      scales,
      grid,
      rock,
      lights: changed(before?.lights ?? [], update.lights, LIGHTS),
      rows: changed(before?.rows ?? [], update.rows, ROWS),
      plans: plans ?? before.plans,
      figures: figures ?? before.figures,
    };
    if (update.learns) this.#learn(this.#scenery);
    else if (update.sheets || update.first) this.#recall(update.sheets ?? []);
    return { ...viewOfScenery(this.#scenery), memory: this.#memory };
  }

  #learn({ plans, rows, figures }: Scenery): void {
    for (const plan of plans.filter((one) => !this.#learnt.has(one))) {
      this.#learnt.add(plan);
      for (const sheet of glimpseOf(plan, [0, 0])) {
        const known = this.#known.get(keyOfSheet(sheet));
        this.#known.set(keyOfSheet(sheet), known ? withGlimpse(known, sheet) : sheet);
      }
    }
    for (const sheet of glimpseOf(NO_PLAN, [0, 0], surveyOf(rows, figures.ways).kinds))
      this.#known.set(keyOfSheet(sheet), sheetWith(this.#known.get(keyOfSheet(sheet)) ?? sheet, sheet));
    this.#memory = inMapOrder(this.#known.values());
  }

  #recall(sheets: readonly Sheet[]): void {
    for (const sheet of sheets) {
      if (isBlank(sheet)) this.#sent.delete(keyOfSheet(sheet));
      else this.#sent.set(keyOfSheet(sheet), sheet);
    }
    [this.#known, this.#learnt] = [new Map(this.#sent), new WeakSet()];
    this.#memory = inMapOrder(this.#known.values());
  }
}
