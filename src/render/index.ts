export type { OverlayShape, Tone } from './overlay-shapes.ts';
