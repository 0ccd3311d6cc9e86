import { blockerOf, cellOf, centreOf, type Obstacles, opacityOf } from '../../../geometry/index.ts';
import { isOnMap, type Point, type Run, type Scene } from '../../../scene/index.ts';
import { walkCells } from './cells.ts';

const NEAR_WALL = 1;
const FILLED = 2;

/** Only beside a wall is the exact test needed. */
function markWalls(scene: Scene, marks: Uint8Array): void {
  const { width } = scene.settings.grid;
  for (const wall of scene.walls) {
    if (opacityOf(wall, 'room') === 'none') continue;
    walkCells(cellOf(wall.from), cellOf(wall.to), (x, y) => {
      for (let nearY = y - 2; nearY <= y + 2; nearY++) {
        for (let nearX = x - 2; nearX <= x + 2; nearX++) {
          if (isOnMap(scene, nearX, nearY)) marks[nearY * width + nearX] = NEAR_WALL;
        }
      }
    });
  }
}

/** The cells like this one that are joined to it edge to edge. On floor, the walls and doors of a room stop it. */
export function fillRuns(obstacles: Obstacles, start: Point): Run[] {
  const { scene } = obstacles;
  if (!isOnMap(scene, ...start)) return [];
  const { terrain } = scene;
  const { width } = scene.settings.grid;
  const material = terrain[start[1] * width + start[0]];
  const marks = new Uint8Array(terrain.length);
  if (material === 0) markWalls(scene, marks);

  const spreads = (fromX: number, fromY: number, x: number, y: number): boolean => {
    const cell = y * width + x;
    if (!isOnMap(scene, x, y) || terrain[cell] !== material || marks[cell] === FILLED) return false;
    return marks[cell] !== NEAR_WALL || !blockerOf(obstacles, centreOf(fromX, fromY), centreOf(x, y), 'room');
  };
  const runs: Run[] = [];
  const fillRow = (x: number, y: number): void => {
    let [left, right] = [x, x];
    while (spreads(left, y, left - 1, y)) left--;
    while (spreads(right, y, right + 1, y)) right++;
    marks.fill(FILLED, y * width + left, y * width + right + 1);
    runs.push([y, left, right + 1]);
  };
  fillRow(...start);
  // The list grows while it is walked.
  for (const [y, x0, x1] of runs) {
    for (let x = x0; x < x1; x++) {
      if (spreads(x, y, x, y - 1)) fillRow(x, y - 1);
      if (spreads(x, y, x, y + 1)) fillRow(x, y + 1);
    }
  }
  return runs;
}
