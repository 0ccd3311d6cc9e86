import { campaignJsonSchema } from './campaign-schema.ts';
import { packJsonSchema } from './pack-schema.ts';
import { sceneJsonSchema } from './scene-schema.ts';

/** By the first word of their files' names. */
export const SCHEMAS = { scene: sceneJsonSchema(), campaign: campaignJsonSchema(), pack: packJsonSchema() };
