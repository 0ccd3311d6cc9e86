import { formatDuration, lightSubject, rulesOf } from '../../rules/index.ts';
import { type CampaignMap, carriersIn, counted, type Light } from '../../scene/index.ts';
import { type Editor, keepsSecrets, mayDescribe, toldLight, toldSettings } from '../core/index.ts';

/** The lights that the party carries on the maps that are not on screen. */
export function partyLightsElsewhere(editor: Editor): { light: Light; map: CampaignMap }[] {
  const { campaign, scene } = editor;
  const carrierOf = carriersIn(campaign);
  return campaign.maps
    .filter((map) => map.scene !== scene && !keepsSecrets(editor))
    .flatMap((map) => map.scene.lights.filter((light) => carrierOf(light)?.player).map((light) => ({ light, map })));
}

/** Tells of the lights that have begun to burn low within the last seconds: this map's, and the party's anywhere. */
function warn(editor: Editor, seconds: number): void {
  const rules = rulesOf(toldSettings(editor));
  const { sources } = rules;
  const earlier = (light: Light): Light => ({ ...light, burnt: Math.max(0, (light.burnt ?? 0) - seconds) });
  const { campaign, scene } = editor;
  const carrierOf = carriersIn(campaign);
  const low = [...scene.lights, ...partyLightsElsewhere(editor).map(({ light }) => light)].filter(
    (light) => sources.isLow(light) && !sources.isLow(earlier(light)) && mayDescribe(editor, light),
  );
  if (low.length === 0) return;
  const light = low.find(({ carriedBy }) => carriedBy !== undefined) ?? low[0];
  const subject = lightSubject(toldLight(editor, light), rules, carrierOf(light));
  const others = low.length > 1 ? ` ${counted(low.length, 'light')} are low in all.` : '';
  editor.notices.show(`${subject} is burning low, with ${formatDuration(sources.timeLeft(light) ?? 0)} left.${others}`);
}

export function warnOfDyingLights(editor: Editor): void {
  editor.onChange((change) => {
    const seconds = change.part === 'settings' ? (change.after.clock ?? 0) - (change.before.clock ?? 0) : 0;
    // The lights follow the clock within the same edit.
    if (seconds > 0) queueMicrotask(() => warn(editor, seconds));
  });
}
