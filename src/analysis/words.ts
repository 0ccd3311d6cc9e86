import { inFull, type Point } from '../scene/index.ts';

export const counted = (count: number, noun: string): string => `${inFull(count)} ${noun}${count === 1 ? '' : 's'}`;

export const placeOf = (point: Point): string => point.map((value) => Number(value.toFixed(2))).join(',');
