export type { BoxedEmitter, Emitter } from './light/emitters.ts';
export { TILE } from './light/unlit-tiles.ts';
export type { LightShape } from './light/shapes.ts';
export {
  ambientIn,
  BANK,
  bankIn,
  fogIn,
  groundIn,
  lookOf,
  type Looks,
  NO_TINT,
  SHADING,
  shadingIn,
  withBank,
} from './looks.ts';
export { HiderExposure } from './hider-exposure.ts';
export * from './results.ts';
export * from './simulation.ts';
export * from './campaign/campaign.ts';
export { withDistinctLights } from './campaign/joining.ts';
export { type End, otherEndOf } from './campaign/travel.ts';
export type { LightChanges } from './world.ts';
