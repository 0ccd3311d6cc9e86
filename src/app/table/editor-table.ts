import { untracked } from '@preact/signals';
import { boundsOf, type CampaignMap, flattened, nameOfMap, type Picture } from '../../scene/index.ts';
import type { Campaign } from '../../simulation/index.ts';
import { type MapStage, Table, type TileCutter, type Venue } from '../../table/index.ts';
import { Pings } from '../../ui/pings.ts';
import { SimulationLink } from '../core/display/simulation-link.ts';
import type { Editor } from '../core/index.ts';
import { tileCutter } from '../core/picture/index.ts';

/** The display's worker answers for the map on screen. Any other map in use gets a worker of its own. */
function stageOfMap(editor: Editor, campaign: Campaign, { id, scene }: CampaignMap, pings: Pings): MapStage {
  const editable = campaign.editable(id);
  const isOnScreen = (): boolean => untracked(() => editor.scene === scene);
  let own: SimulationLink | undefined;
  let latest: { picture: Picture; cutter: Promise<TileCutter | null> } | undefined;
  const stopSending = campaign.subscribe((map, edit) => campaign.map(map).scene === scene && own?.send(edit));
  return {
    get obstacles() {
      return editor.indexOf(editable).obstacles;
    },
    get isUnsettled() {
      return editor.isMidGesture;
    },
    async look(creature) {
      if (!own && isOnScreen()) {
        try {
          return await editor.display.ask.look(creature);
        } catch (error) {
          // The display drops its questions when the GM turns to another map.
          if (isOnScreen()) throw error;
        }
      }
      if (!own)
        (own = new SimulationLink(
          () => {},
          () => {},
        )).open(scene);
      return own.ask.look(creature);
    },
    ping(cell) {
      if (isOnScreen()) return pings.add(cell);
      if (editor.display.viewer.peek()) return;
      const run = (): void => {
        editor.showMap(id);
        pings.add(cell);
      };
      editor.notices.show(`A player points at something on ${nameOfMap({ id, scene })}.`, {
        action: { label: 'Show it', run },
      });
    },
    cutterFor(picture) {
      if (latest?.picture !== picture) latest = { picture, cutter: tileCutter(picture, boundsOf(scene)) };
      return latest.cutter;
    },
    close() {
      stopSending();
      own?.halt();
    },
  };
}

/** A table that follows the editor's campaign. The GM's walks and doors explore, each within its own undo step. */
export function editorTable(editor: Editor, onMoved?: () => void): Table {
  const pings = new Pings();
  pings.shapes.subscribe((shapes) => editor.display.setOverlay('pings', shapes));
  const venueOf = ({ campaign, history }: Editor): Venue => ({
    campaign,
    history,
    stageOf: (map) => stageOfMap(editor, campaign, map, pings),
  });
  let venue = venueOf(editor);
  const table = new Table(venue, (error) => editor.notices.report(error), onMoved);
  editor.onOpen(() => {
    pings.clear();
    if (editor.campaign !== venue.campaign) table.open((venue = venueOf(editor)));
  });
  editor.onEdit((edit) => flattened(edit).some(({ type }) => type.endsWith('-map')) && table.sort());
  editor.onWalk((ids) => table.explore(ids));
  editor.onSwing((doors) => table.witness(editor.map, doors, editor.display.viewer.peek() ?? []));
  editor.revision.subscribe(() => table.resume());
  let wasStopped = false;
  editor.display.work.subscribe((work) => {
    const isStopped = work?.state === 'stopped';
    if (wasStopped && !isStopped) table.refresh();
    wasStopped = isStopped;
  });
  return table;
}
