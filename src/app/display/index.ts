export type { Legend, OverlayShape, Style, Tone } from '../../render/index.ts';
export type { Camera } from './camera.ts';
export { Display, type Status } from './display.ts';
export type { SnapshotOptions } from './snapshot.ts';
export type { Ask } from './worker/queries.ts';
