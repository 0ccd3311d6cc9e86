// The library. It runs in Node, a page and a worker alike.
export {
  describeScene,
  type Exported,
  type ExportFormat,
  type ExportOptions,
  exportScene,
  type Format,
  type Guess,
  type Opened,
  type OpenOptions,
  openFile,
  parseScene,
  type SceneFacts,
  writeMapCsv,
  writeMapImage,
  writeScene,
} from './formats/index.ts';
export { RULESETS, type Ruleset, rulesetOf, type Scale } from './rules/index.ts';
export {
  type Box,
  type Creature,
  type Edit,
  InputError,
  LIMITS,
  type Light,
  type Picture,
  type Point,
  type Run,
  type Scene,
  type Settings,
  type Wall,
  type Zone,
} from './scene/index.ts';
export {
  type Advance,
  advanceClock,
  type CellMap,
  type ClockEvent,
  type Explanation,
  type Mark,
  type Perceived,
  parseDuration,
  type Regard,
  type Room,
  type SightMap,
  Simulation,
} from './simulation/index.ts';
export { type PlayerView, playerView } from './table/index.ts';
