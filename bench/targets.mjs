// Every target is a ratio within one run, since times differ from machine to machine and from minute to minute.
// `measure` gives NaN or undefined when its workloads were not run.

const timesFaster = (name, measure, release, tuned) => ({ name, measure, release, tuned, atLeast: true, unit: '×' });
const atMost = (name, measure, tuned, unit = '×') => ({ name, measure, tuned, atLeast: false, unit });

const cold = (workload, release, tuned) =>
  timesFaster(`cold ${workload}: peer / ours`, (runs) => runs[workload]?.peer / runs[workload]?.cold, release, tuned);

const edit = (kind, label, release, tuned) => [
  timesFaster(`${label}: peer's cold / ours`, ({ dungeon }) => dungeon?.peer / dungeon?.edits[kind], release, tuned),
  atMost(`${label}: huge / dungeon`, ({ huge, dungeon }) => huge?.edits[kind] / dungeon?.edits[kind], 2),
];

export const TARGETS = [
  cold('dungeon', 2, 5),
  cold('falloff', 2, 5),
  cold('pillars', 2, 5),
  cold('cave', 3, 10),
  cold('huge', 2, 5),
  atMost('cold: huge / dungeon', ({ huge, dungeon }) => huge?.cold / dungeon?.cold, 20),
  ...edit('move', 'move a light', 20, 500),
  ...edit('door', 'open a door', undefined, 200),
  ...edit('paint', 'paint a cell', undefined, 200),
  ...edit('step', 'step and look', undefined, 100),
  atMost('memory on huge, bytes a cell', ({ huge }) => huge?.bytesPerCell, 8, ''),
];

export const meets = ({ atLeast }, value, goal) => (atLeast ? value >= goal : value <= goal);
