// The part of the renderer that only makes bytes. It runs in a worker as well as in a page.
export * from './frame.ts';
export * from './framing.ts';
export * from './gm-frame.ts';
export * from './loans.ts';
export * from './player-frame.ts';
export * from './runs.ts';
export * from './shades.ts';
export * from './shadow-mesh.ts';
export * from './tiles.ts';
