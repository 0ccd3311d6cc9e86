import { blankLook, checkNames, type Look, rulesetOf } from '../../src/rules/index.ts';
import { checkShape, createScene, creatureSchema, EditableScene, lightSchema } from '../../src/scene/index.ts';

export const sceneOf = (rules: string, more = {}) => createScene({ rules, grid: { width: 40, height: 4 }, ...more });
export const settingsOf = (rules: string, more = {}) => sceneOf(rules, more).settings;
export const editableOf = (rules: string, more = {}) => new EditableScene(sceneOf(rules, more), checkNames);

export const lightOf = (source: string, more = {}) =>
  checkShape(lightSchema, { id: 'light', source, at: [0.5, 0.5], ...more });

export const creatureOf = (more = {}) => checkShape(creatureSchema, { id: 'fighter', cell: [0, 0], ...more });

export const lookOf = (more: Partial<Look>): Look => ({ ...blankLook(), feet: 10, totalCover: false, ...more });

export const targetOf = (more = {}, behind?: object, outlined = false) => ({
  creature: creatureOf({ id: 'orc', ...more }),
  outlined,
  behind: behind ? creatureOf({ id: 'guard', ...behind }) : null,
});

export const viewerOf = (rules: string, creature = {}, settings = {}, standingIn = 0) =>
  rulesetOf(rules).viewer(creatureOf(creature), settingsOf(rules, settings), standingIn);

/** All that a viewer says about a look, as one text. */
export function saidBy(viewer: ReturnType<typeof viewerOf>, look: Partial<Look>) {
  const sentences: string[] = [];
  viewer.judge(lookOf(look), (sentence) => sentences.push(sentence));
  return sentences.join(' ');
}

export function radianceOf(rules: string, source: string, more = {}, settings = {}, keenEyes = false) {
  const { lighting } = rulesetOf(rules);
  if (lighting.model !== 'radiant') throw new Error(`${rules} lights whole rooms`);
  return lighting.radiance(lightOf(source, more), settingsOf(rules, settings), keenEyes);
}

/** Each band as its far edge in feet and the value that it gives an unlit cell. */
export function bandsOf(...args: Parameters<typeof radianceOf>) {
  const { lighting, light } = rulesetOf(args[0]);
  if (lighting.model !== 'radiant') throw new Error(`${args[0]} lights whole rooms`);
  const bands = radianceOf(...args)?.bands ?? [];
  return bands.map(({ feet, strength }) => `${feet}:${lighting.combine(light.worst, strength)}`).join(' ');
}

export function roomLighting() {
  const { lighting } = rulesetOf('darker-dungeons');
  if (lighting.model !== 'rooms') throw new Error('darker-dungeons must light whole rooms');
  return lighting;
}

export function powerOf(source: string, more = {}, settings = {}) {
  const power = roomLighting().power(lightOf(source, more), settingsOf('darker-dungeons', settings));
  return power && power.twentieths / 20;
}
