export * from './command.ts';
export * from './editor.ts';
export * from './feature.ts';
export * from './keys.ts';
export type { MapRequest } from './map-requests.ts';
export * from './notices.ts';
export * from './secrets.ts';
