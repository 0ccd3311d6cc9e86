export { countFreeFloor } from './rooms/free-floor.ts';
export { type Archway, proposeArchways, SMALLEST_ROOM_CELLS } from './rooms/split.ts';
