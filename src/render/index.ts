import type { Screen } from './screen.ts';

export {
  cellsDrawn,
  type FrameRequest,
  type Framing,
  type GmFrame,
  GmFramer,
  keyOfNeeds,
  regionOf,
  type Style,
} from './cells/index.ts';
export { type Legend, lightLegend, viewLegend, withLegend } from './legend.ts';
export { carriedFlameAt, FLAME_RADIUS, leafOf, usualFace, usualTokenColor } from './marks/layout.ts';
export type { OverlayShape, Tone } from './overlay-shapes.ts';
export * from './picture-source.ts';
export { SceneIndex } from './scene-index.ts';
export type { Content, Screen, Shot } from './screen.ts';
export { BACKGROUND, INK, PAPER, TONES } from './theme.ts';

/**
 * Null when the browser gives no WebGL 2. `onChange` is called when something that was loading has arrived.
 * PixiJS is loaded only here, so a worker can import this file and a page can show itself first.
 */
export async function openScreen(canvas: HTMLCanvasElement, onChange: () => void): Promise<Screen | null> {
  const { Screen } = await import('./screen.ts');
  return Screen.on(canvas, onChange);
}
export * from './pin-shapes.ts';
