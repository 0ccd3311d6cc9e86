import type { VNode } from 'preact';
import { cellOf } from '../../../geometry/index.ts';
import { capitalized, formatDuration, rulesOf } from '../../../rules/index.ts';
import { type CampaignMap, type Light, nameOf, nameOfMap, type Settings } from '../../../scene/index.ts';
import { ListEntry } from '../../../ui/index.ts';
import { type Editor, toldLight, toldSettings } from '../index.ts';
import { goTo } from '../items/pointing.ts';

export function titleOfLight(light: Light, settings: Settings): string {
  return light.name || capitalized(rulesOf(settings).sources.kindOf(light).label);
}

function stateOf(light: Light, settings: Settings): string {
  const { sources } = rulesOf(settings);
  const left = sources.timeLeft(light);
  if (light.broken) return 'Ruined';
  if (left === 0) return 'Used up';
  if (left === null) return sources.isBurning(light) ? 'Lit' : 'Out';
  return sources.isBurning(light) ? `${formatDuration(left)} left` : `Out, ${formatDuration(left)} left`;
}

/** Where a light stands, unless it is carried. */
export const whereIs = (light: Light | undefined): string | undefined =>
  light?.at && `At ${cellOf(light.at).join(', ')}`;

interface LightEntryProps {
  readonly editor: Editor;
  readonly light: Light;
  /** Its map, if that is not the one on screen. */
  readonly map?: CampaignMap;
  /** Also says where it is, and shows how far it has burnt. */
  readonly detailed?: boolean;
}

export function LightEntry({ editor, light, map, detailed }: LightEntryProps): VNode {
  const settings = toldSettings(editor);
  const { sources } = rulesOf(settings);
  const [left, full] = [sources.timeLeft(light), sources.fullTime(light)];
  const place = whereIs(light) ?? nameOf(editor.campaign.editable(map?.id ?? editor.map).creature(light.carriedBy!));
  const detail = (
    <>
      <span class="entry-name">{map ? `${place} · ${nameOfMap(map)}` : place}</span>
      {left && full ? (
        <span class="gauge">
          <span style={{ width: `${(100 * left) / full}%` }} />
        </span>
      ) : null}
    </>
  );
  return (
    <ListEntry
      color={sources.isBurning(light) ? sources.kindOf(light).color : 'transparent'}
      name={titleOfLight(toldLight(editor, light), settings)}
      value={stateOf(light, settings)}
      detail={detailed && detail}
      onClick={() => {
        if (map) editor.showMap(map.id);
        goTo(editor, light.id);
      }}
    />
  );
}
