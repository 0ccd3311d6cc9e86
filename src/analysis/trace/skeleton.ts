// Thins strokes to their middle lines, and follows those from joint to joint.
// Contour libraries such as d3-contour give a stroke's outline, which would make two walls of each.
import { distance, pointAlong } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import { DEPTH_UNIT, depthsOf, type Mask } from './mask.ts';

/** A middle line, in pixels. Lines that meet share the very same `Point`, and a ring ends on its first. */
export type Polyline = Point[];

/** The steps to a pixel's neighbours, clockwise from the one above. */
const stepsIn = (width: number): number[] => [-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1];

/** By its neighbours as bits: whether a pixel can go without cutting a line, shortening one or making a hole. */
const SPARE = Uint8Array.from({ length: 256 }, (_, bits) => {
  const has = (index: number): number => (bits >> (index % 8)) & 1;
  const parts = [0, 2, 4, 6].filter((side) => !has(side) && (has(side + 1) || has(side + 2))).length;
  return Number(parts === 1 && (bits & (bits - 1)) !== 0);
});

/** Peels one side after another until only lines are left, and gives their pixels. The mask's rim must be empty. */
function thin({ width, data }: Mask): number[] {
  const steps = stepsIn(width);
  const isSpare = (at: number): boolean => {
    let bits = 0;
    for (let index = 0; index < 8; index++) bits |= data[at + steps[index]] << index;
    return SPARE[bits] === 1;
  };
  let pixels: number[] = [];
  for (let at = data.indexOf(1); at >= 0; at = data.indexOf(1, at + 1)) pixels.push(at);
  for (let before = -1; before !== pixels.length; pixels = pixels.filter((at) => data[at])) {
    before = pixels.length;
    for (const side of [-width, width, -1, 1]) {
      for (const at of pixels.filter((each) => data[each] && !data[each + side] && isSpare(each))) data[at] = 0;
    }
  }
  return pixels;
}

/** The lines between ends and joints, and then the rings. */
function follow({ width, data }: Mask, pixels: readonly number[]): Polyline[] {
  const steps = stepsIn(width);
  // A diagonal step that can be made as two straight ones is no link of its own.
  const linksOf = (at: number): number[] =>
    steps
      .filter(
        (step, index) =>
          data[at + step] && (index % 2 === 0 || !(data[at + steps[index - 1]] || data[at + steps[(index + 1) % 8]])),
      )
      .map((step) => at + step);
  const links = new Map(pixels.map((at) => [at, linksOf(at)]));
  const points = new Map(pixels.map((at): [number, Point] => [at, [(at % width) - 0.5, Math.floor(at / width) - 0.5]]));
  const joints = new Set(pixels.filter((at) => links.get(at)?.length !== 2));
  const lines: Polyline[] = [];
  for (const start of [...joints, ...pixels]) {
    while (links.get(start)?.length) {
      const line = [start];
      for (let at = start; line.length === 1 || (at !== start && !joints.has(at)); line.push(at)) {
        const next = links.get(at)?.pop() as number;
        const back = links.get(next) as number[];
        back.splice(back.indexOf(at), 1);
        at = next;
      }
      lines.push(line.map((at) => points.get(at) as Point));
    }
  }
  return lines;
}

const endsOf = (line: Polyline): [Point, Point] => [line[0], line[line.length - 1]];

function linesByEnd(lines: readonly Polyline[]): Map<Point, Polyline[]> {
  const byEnd = new Map<Point, Polyline[]>();
  for (const line of lines) for (const end of endsOf(line)) byEnd.set(end, [...(byEnd.get(end) ?? []), line]);
  return byEnd;
}

/** Makes one line of every two that meet where no third does. */
function joined(lines: readonly Polyline[]): Polyline[] {
  const byEnd = linesByEnd(lines);
  const left = new Set(lines);
  const result: Polyline[] = [];
  for (const first of left) {
    left.delete(first);
    const line = [...first];
    for (let side = 0; side < 2; side++, line.reverse()) {
      for (;;) {
        const end = line[line.length - 1];
        const meeting = byEnd.get(end) as Polyline[];
        const next = meeting.length === 2 && meeting.find((other) => left.has(other));
        if (!next) break;
        left.delete(next);
        for (const point of (next[0] === end ? next : [...next].reverse()).slice(1)) line.push(point);
      }
    }
    result.push(line);
  }
  return result;
}

/** The middle lines of the strokes, less twigs that reach out of a stroke's side by under `twig` pixels. */
export function skeletonOf(strokes: Mask, twig: number): Polyline[] {
  const [width, height] = [strokes.width + 2, strokes.height + 2];
  const framed: Mask = { width, height, data: new Uint8Array(width * height) };
  for (let y = 0; y < strokes.height; y++) {
    framed.data.set(strokes.data.subarray(y * strokes.width, (y + 1) * strokes.width), (y + 1) * width + 1);
  }
  const depths = depthsOf(framed);
  const depthAt = ([x, y]: Point): number => depths[Math.floor(y + 1) * width + Math.floor(x + 1)] / DEPTH_UNIT;
  let lines = follow(framed, thin(framed));
  for (let round = 0; round < 2; round++) {
    const byEnd = linesByEnd(lines);
    const isTwig = (line: Polyline): boolean => {
      const [tip, root] = endsOf(line).sort((a, b) => Number(byEnd.get(a)?.length) - Number(byEnd.get(b)?.length));
      if (tip === root) return line.length < 4 * twig;
      const isBranch = byEnd.get(tip)?.length === 1 && byEnd.get(root)?.length !== 1;
      return isBranch && line.length + depthAt(tip) < depthAt(root) * 1.4 + twig;
    };
    lines = joined(lines.filter((line) => !isTwig(line)));
  }

  // Thinning shortens a stroke by half its thickness at a free end, and may bend it there.
  const byEnd = linesByEnd(lines);
  for (const line of lines) {
    for (let side = 0; side < 2; side++, line.reverse()) {
      if (byEnd.get(line[line.length - 1])?.length !== 1) continue;
      const bent = Math.ceil(Math.max(...line.slice(-3 * Math.ceil(twig)).map(depthAt)));
      if (line.length > 2 * bent + 2) line.length -= bent;
      const [back, end] = [line[Math.max(0, line.length - 2 - 3 * bent)], line[line.length - 1]];
      const beyond = (pixels: number): Point => pointAlong(back, end, 1 + pixels / distance(back, end));
      let reach = 0;
      while (reach < 3 * bent && depthAt(beyond(reach + 1)) > 0) reach++;
      line.push(beyond(reach + 0.5));
    }
  }
  return lines;
}
