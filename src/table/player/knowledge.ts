import { grown, holdsCell, intersection, Obstacles } from '../../geometry/index.ts';
import {
  type Box,
  blankSheet,
  createScene,
  keyOfSheet,
  type Point,
  SHEET_CELLS,
  type Sheet,
  SPECKS_PER_CELL,
  spaceOf,
} from '../../scene/index.ts';
import { Atlas } from '../memory/atlas.ts';
import { glimpseOf } from '../memory/glimpse.ts';
import { learnt, withTraces } from '../memory/learn.ts';
import { guiseOf, segmentOf, traceOf, wallsOfSheet } from '../memory/traces.ts';
import { MANNER, type PlayerView, type PresentView, type SeenCreature, type SeenWall } from '../player-view.ts';
import { indexIn } from '../view/cell-set.ts';
import { ARMS_REACH, canTouch } from './reach.ts';

/** A cell's place in a view's byte maps, or null if it is not seen. */
export function seenIndex({ area, manner }: PresentView, x: number, y: number): number | null {
  const index = indexIn(area, x, y);
  return holdsCell(area, x, y) && manner[index] !== MANNER.unknown ? index : null;
}

/** From a cell's centre to the middles of the specks around it. */
const AROUND_CENTRE = [-1, 1].flatMap((dx) => [-1, 1].map((dy) => [dx, dy].map((way) => way / SPECKS_PER_CELL / 2)));

/** The known walls of a part of the map, moved so that the part's corner is at 0,0. */
export interface Surroundings {
  readonly box: Box;
  readonly obstacles: Obstacles;
}

/** What a player can tell from a view: what it shows, on top of what it remembers. It is made from nothing else. */
export class Knowledge {
  readonly view: PlayerView;
  readonly sheets: readonly Sheet[];
  readonly #atlas: Atlas;

  constructor(view: PlayerView) {
    this.view = view;
    const glimpse = glimpseOf(view, view.memory[0]?.at ?? [0, 0]);
    const seen = new Atlas(glimpse);
    const sheets = new Map(view.memory.map((sheet) => [keyOfSheet(sheet), sheet]));
    for (const sheet of glimpse) {
      const key = keyOfSheet(sheet);
      sheets.set(key, learnt(sheets.get(key) ?? blankSheet(sheet.at), sheet, seen));
    }
    this.sheets = [...sheets.values()];
    this.#atlas = new Atlas(this.sheets);
  }

  /** The character whose view it is. */
  get own(): SeenCreature | undefined {
    return this.view.creatures.find(({ own }) => own);
  }

  knows(x: number, y: number): boolean {
    if (!holdsCell(this.#bounds, x, y)) return false;
    if (seenIndex(this.view, x, y) !== null) return true;
    return AROUND_CENTRE.some(([dx, dy]) => this.#atlas.holds(x + 0.5 + dx, y + 0.5 + dy));
  }

  /** Whether all the cells are known that the character would fill there. */
  hasRoomAt(cell: Point): boolean {
    const { minX, minY, maxX, maxY } = spaceOf({ cell, size: this.own?.size ?? 'medium' });
    for (let y = minY; y < maxY; y++) {
      for (let x = minX; x < maxX; x++) if (!this.knows(x, y)) return false;
    }
    return true;
  }

  /** The known walls in a box, and some near it. */
  wallsAround(box: Box): SeenWall[] {
    const walls: SeenWall[] = [];
    for (let y = box.minY - 1; y <= box.maxY + SHEET_CELLS; y += SHEET_CELLS) {
      for (let x = box.minX - 1; x <= box.maxX + SHEET_CELLS; x += SHEET_CELLS) {
        const sheet = this.#atlas.sheetAt([x, y]);
        if (sheet) walls.push(...wallsOfSheet(sheet));
      }
    }
    return walls;
  }

  surroundings(wanted: Box): Surroundings {
    const box = intersection(wanted, this.#bounds);
    const scene = createScene({ grid: { width: box.maxX - box.minX, height: box.maxY - box.minY } });
    scene.walls = this.wallsAround(box).map((wall, index) => ({
      ...wall,
      id: String(index),
      from: inBox(box, wall.from),
      to: inBox(box, wall.to),
    }));
    return { box, obstacles: new Obstacles(scene) };
  }

  /** The known doors that the character can touch. */
  doorsInReach(): SeenWall[] {
    const { own } = this;
    if (!own) return [];
    const { box, obstacles } = this.surroundings(grown(spaceOf(own), Math.ceil(ARMS_REACH)));
    const pieces = this.wallsAround(box).filter(({ kind }) => kind === 'door');
    // A door across the edge of a sheet is remembered in two pieces.
    const doors = withTraces(
      [],
      pieces.map((piece) => traceOf(piece, guiseOf(piece))),
    );
    const hand = { size: own.size, cell: inBox(box, own.cell) };
    return doors
      .map((door): SeenWall => ({ ...segmentOf(door), kind: 'door', open: door[4] === 'open-door' }))
      .filter(({ from, to }) => canTouch(obstacles, hand, { from: inBox(box, from), to: inBox(box, to) }));
  }

  get #bounds(): Box {
    return { minX: 0, minY: 0, maxX: this.view.grid.width, maxY: this.view.grid.height };
  }
}

export const inBox = ({ minX, minY }: Box, [x, y]: Point): Point => [x - minX, y - minY];
