export type { OverlayShape, Tone } from '../../render/index.ts';
export { Display } from './display.ts';
