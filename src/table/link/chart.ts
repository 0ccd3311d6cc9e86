import { isEmptyBox } from '../../geometry/index.ts';
import type { Box, Point } from '../../scene/index.ts';
import { Recut } from '../memory/recut.ts';
import type { PlayerView } from '../player-view.ts';
import { sorted } from '../view/order.ts';

/**
 * The places that one seat's screens are given, counted from where its character first stood. The map's own would tell
 * how far it is to the map's edge.
 */
export class Chart {
  /** The cell of the map that is the chart's 0,0. */
  readonly #origin: Point;
  readonly #memory: Recut;

  /** It starts from the first of the view's own creatures, row by row. */
  constructor({ creatures }: Pick<PlayerView, 'creatures'>) {
    const cells = creatures.filter(({ own }) => own).map(({ cell }) => cell);
    this.#origin = cells.reduce((a, b) => ((b[1] - a[1] || b[0] - a[0]) < 0 ? b : a));
    this.#memory = new Recut(this.#origin);
  }

  readonly toMap = ([x, y]: Point): Point => [x + this.#origin[0], y + this.#origin[1]];

  readonly fromMap = ([x, y]: Point): Point => [x - this.#origin[0], y - this.#origin[1]];

  boxFromMap(box: Box): Box {
    const [[minX, minY], [maxX, maxY]] = [this.fromMap([box.minX, box.minY]), this.fromMap([box.maxX, box.maxY])];
    return { minX, minY, maxX, maxY };
  }

  /** The lists are sorted anew, as their order followed the map's figures. */
  viewFromMap(view: PlayerView): PlayerView {
    const { fromMap } = this;
    return {
      ...view,
      area: isEmptyBox(view.area) ? view.area : this.boxFromMap(view.area),
      outlines: sorted(view.outlines.map((ring) => ring.map((value, index) => value - this.#origin[index % 2]))),
      walls: sorted(view.walls.map((wall) => ({ ...wall, from: fromMap(wall.from), to: fromMap(wall.to) }))),
      creatures: sorted(view.creatures.map((creature) => ({ ...creature, cell: fromMap(creature.cell) }))),
      markers: sorted(view.markers.map(fromMap)),
      flames: sorted(view.flames.map((flame) => ({ ...flame, at: fromMap(flame.at) }))),
      memory: this.#memory.of(view.memory),
    };
  }
}
