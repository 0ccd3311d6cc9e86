import { rulesetOf } from '../../../rules/index.ts';
import type { Settings } from '../../../scene/index.ts';

export const lightsRooms = (settings: Settings): boolean => rulesetOf(settings.rules).lighting.model === 'rooms';
