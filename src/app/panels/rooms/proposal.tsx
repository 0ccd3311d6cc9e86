import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SMALLEST_ROOM_CELLS } from '../../../analysis/index.ts';
import { counted } from '../../../scene/index.ts';
import type { OverlayShape } from '../../display/index.ts';
import type { Editor } from '../../editor/index.ts';
import { useOverlay } from '../../map/use-overlay.ts';
import { Button, NumberField, Section, Toggle } from '../../ui/index.ts';
import { useAnswer } from '../use-answer.ts';
import type { Splitter } from './splitter.ts';

/** More lines than this would slow every redraw of the map. */
const MOST_DRAWN = 5000;

export function Proposal({ editor, splitter }: { readonly editor: Editor; readonly splitter: Splitter }): VNode {
  const [smallest, setSmallest] = useState(SMALLEST_ROOM_CELLS);
  const [withOutside, setWithOutside] = useState(false);
  const {
    value: all,
    problem,
    isCurrent,
  } = useAnswer(editor, String(smallest), () => editor.display.ask.archways(smallest));
  const outside = all?.filter((archway) => archway.outside).length ?? 0;
  const archways = all?.filter((archway) => withOutside || !archway.outside) ?? [];
  useOverlay(
    editor,
    'archways',
    archways.slice(0, MOST_DRAWN).map(({ from, to }): OverlayShape => ({ type: 'line', from, to, width: 5 })),
  );
  const drawn =
    archways.length > MOST_DRAWN ? `The map shows the widest ${MOST_DRAWN}.` : 'They are marked on the map.';
  const found =
    archways.length > 0
      ? `Found ${counted(archways.length, 'narrow place')}. ${drawn}`
      : 'Found no narrow place between two rooms.';
  return (
    <Section title="Split into rooms">
      <p role="status" class={problem ? 'problem' : undefined}>
        {problem ?? (all ? found : 'Looking for narrow places…')}
      </p>
      <p class="field-note">An archway ends a room, and stops neither sight nor movement.</p>
      <NumberField
        label="Smallest room"
        unit="cells"
        integer
        min={1}
        step={5}
        value={smallest}
        onChange={setSmallest}
      />
      {outside > 0 && (
        <Toggle label={`Also split the outside (${outside} more)`} value={withOutside} onChange={setWithOutside} />
      )}
      <div class="row">
        <Button
          variant="primary"
          disabled={!isCurrent || archways.length === 0}
          onClick={() => splitter.build(archways)}
        >
          Add {counted(archways.length, 'archway')}
        </Button>
        <Button onClick={() => splitter.stop()}>Cancel</Button>
      </div>
    </Section>
  );
}
