export { type Action, type ActionAnswer, actionsFor, lightSubject } from './actions.ts';
export { checkNames } from './check-names.ts';
export * from './clock.ts';
export * from './creature-kinds.ts';
export * from './drafting.ts';
export * from './foreign-packs.ts';
export { isHidingFrom } from './hiding.ts';
export {
  type LightBand,
  type LightOutput,
  type LightValues,
  type RoomFacts,
  type RoomLevel,
  TWENTIETHS,
} from './lighting.ts';
export { rankOf } from './obscurity.ts';
export { BUILT_IN_PACKS, COMMON_ROWS, playingBy } from './pack.ts';
export * from './presets.ts';
export * from './rules-of.ts';
export * from './ruleset.ts';
export * from './scale.ts';
export { type PackScales, scalesSchema, schemaFor, type WholePack } from './schema.ts';
export type { Gear, Sense } from './senses.ts';
export { blankLine, type Say, type SightLine, type Target } from './sight-line.ts';
export type { SenseRange, Vision } from './vision.ts';
export {
  amountOf,
  capitalized,
  formatDuration,
  mentionOf,
  parseDuration,
  subjectOf,
  toMilliseconds,
  withArticle,
} from './wording.ts';
export * from './states.ts';
