// The part of the renderer that only makes bytes. It runs in a worker as well as in a page.
export * from './frame.ts';
export * from './framing.ts';
export * from './gm-frame.ts';
export * from './levels.ts';
export * from './light-mesh.ts';
export * from './player-frame.ts';
export * from './relief.ts';
export { DEEPEST_CORNER } from './round-rooms.ts';
export * from './runs.ts';
export * from './shades.ts';
export * from './tiles.ts';
