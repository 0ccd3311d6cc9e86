import type { Point } from '../scene/index.ts';

export const placeOf = (point: Point): string => point.map((value) => Number(value.toFixed(2))).join(',');
