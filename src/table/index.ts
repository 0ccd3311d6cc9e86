export * from './player-view.ts';
export { playerView } from './view/view.ts';
