export type { OverlayShape, Tone } from '../../render/index.ts';
export { Camera } from './camera.ts';
export { Display } from './display.ts';
export { followGestures } from './gestures.ts';
