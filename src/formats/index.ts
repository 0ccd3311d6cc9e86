export { base64Pieces } from './bytes.ts';
export * from './cell-maps.ts';
export { describeScene, type SceneFacts } from './describe.ts';
export { EXPORT_FORMATS, type ExportFormat, exportFitted, exportScene, formatOfName } from './export.ts';
export type { Exported, ExportOptions } from './exporting/losses.ts';
export type { PictureFit } from './exporting/picture.ts';
export { HAIRLINE, hairlinePieces, type WallPiece } from './importing/hairlines.ts';
export { LEVELDB, openFile, packedScenes } from './open.ts';
export {
  FORMAT_NAMES,
  type Format,
  FROM_LEVELDB,
  type Guess,
  type Level,
  type Opened,
  type OpenOptions,
  picked,
} from './opened.ts';
export { hasShapeOf, pictureTypeOf, readPicture, turnToApply, withoutTurn } from './picture.ts';
export { parseMap, parseScene } from './torchlit/read.ts';
export { writeMap, writeScene } from './torchlit/write.ts';
export { isPack, openPack, writeReadably } from './torchlit/pack.ts';
export { parseCampaign, writeCampaign } from './torchlit/campaign.ts';
export * from './stat-block.ts';
