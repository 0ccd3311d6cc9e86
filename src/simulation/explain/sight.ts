import { mentionOf } from '../../rules/index.ts';
import type { Gaze } from '../sight/gaze.ts';
import type { Glance } from '../sight/glance.ts';
import { densityOver } from '../sight/hindrance.ts';
import { type Account, inFeet } from './account.ts';
import { magicOver } from './magic.ts';

/** Says what lies on a glance's line, then lets the ruleset say what that means for the viewer. */
export function explainGlance(gaze: Gaze, glance: Glance, account: Account): void {
  const { look, blocker, totalCover, met, eye, cell } = glance;
  const viewerName = mentionOf(gaze.creature);
  if (blocker) account.say(`${account.blocker(blocker)} blocks the line of sight from ${viewerName}.`);
  else if (totalCover) account.say(`${account.blocker(totalCover)} stops blindsight.`);

  // Behind a wall, nothing else on the line matters unless a sense gets through.
  if (!blocker || gaze.viewer.ghostsight >= look.feet) {
    for (const { hindrance, feetInFog: feet } of met) {
      if (hindrance.kind === 'cover') {
        account.say(`${account.wall(hindrance.wall)} gives cover.`);
      } else if (hindrance.kind === 'veil') {
        account.say(`The line of sight meets ${account.zone(hindrance.zone)}, which is opaque.`);
      } else {
        const { zone } = hindrance;
        const counts = densityOver(zone, feet);
        const isEased = counts !== densityOver(zone, Infinity);
        const easing = isEased
          ? `; within its visibility of ${inFeet(zone.visibility ?? 0)} it counts as ${counts ? `${counts} fog` : 'clear air'}`
          : '';
        const way = feet === 0 ? `${viewerName} stands in` : `The line of sight runs ${inFeet(feet)} through`;
        account.say(`${way} ${account.zone(zone)}${easing}.`);
      }
    }
    const behind = look.target?.behind;
    if (behind) {
      account.mark({ part: 'creatures', id: behind.id });
      account.say(`${mentionOf(behind)} stands in between.`);
    }
  }
  if (look.antimagic && gaze.creature.senses?.magesight) {
    const zones = [magicOver(gaze.world, [Math.floor(eye[0]), Math.floor(eye[1])]), magicOver(gaze.world, cell)];
    const zone = zones.find((magic) => magic?.kind === 'antimagic');
    if (zone) account.mark({ part: 'zones', id: zone.id });
  }
  gaze.viewer.judge(look, account.say);
}
