import type { Signal } from '@preact/signals';
import { Pipette, Spline } from 'lucide-preact';
import type { VNode } from 'preact';
import { MOST_PICKS, type WallPick } from '../../analysis/index.ts';
import { cellOf, distance, nearest } from '../../geometry/index.ts';
import type { OverlayShape } from '../../render/index.ts';
import { batch, counted, type Picture, type Point } from '../../scene/index.ts';
import { Button, Field } from '../../ui/index.ts';
import type { Editor } from '../core/index.ts';
import { useOverlay } from '../core/items/pointing.ts';
import { JobStatus, useJob } from '../core/jobs/use-job.tsx';
import { showStep, useMapClicks } from './guide.ts';
import { copyOf } from './picture-copy.ts';

/** The look of the walls that are wanted. */
export interface WallPicks {
  readonly picks: readonly WallPick[];
  readonly leeway: number;
}

export const NO_LOOK: WallPicks = { picks: [], leeway: 0.5 };

/** More lines than this would slow every redraw of the map. */
const MOST_DRAWN = 10_000;
/** In screen pixels: a click this near a wall picks it, and this near a pick takes it back. */
const PICK_REACH = 10;

interface ProposalProps {
  readonly editor: Editor;
  readonly picture: Picture;
  readonly look: Signal<WallPicks>;
}

function Proposal({ editor, picture, look }: ProposalProps): VNode {
  const { picks, leeway } = look.value;
  const job = useJob(editor, JSON.stringify(look.value), async (jobs, scene, report) =>
    jobs.proposeWalls(scene, (await copyOf(picture, jobs)).colours, picks, leeway, report),
  );
  const { walls = [], found = 0 } = job.value ?? {};
  useOverlay(
    editor,
    'proposed-walls',
    walls.slice(0, MOST_DRAWN).map(({ from, to }): OverlayShape => ({ type: 'line', from, to, width: 3 })),
  );
  const accept = (): void => {
    if (editor.edit(batch(walls.map((item) => ({ type: 'add', part: 'walls', item }))))) showStep(editor, 'doors');
  };
  const none = found > 0 ? 'All the walls of that look are there already.' : 'Found no walls of that look.';
  return (
    <>
      <Field label="Leeway" hint="More takes in fainter and thinner walls.">
        {(control) => (
          <input
            {...control}
            class="trace-slider"
            type="range"
            step={5}
            value={leeway * 100}
            onInput={({ currentTarget }) => (look.value = { picks, leeway: currentTarget.valueAsNumber / 100 })}
            // The arrows would otherwise walk a selected creature.
            onKeyDown={(event) => event.key.startsWith('Arrow') && event.stopPropagation()}
          />
        )}
      </Field>
      <JobStatus job={job} doing="Finding walls">
        {walls.length > 0 ? `Found ${counted(walls.length, 'wall')}.` : none}
        {walls.length > MOST_DRAWN && ' The map shows only a part of them.'}
      </JobStatus>
      <div class="row">
        <Button variant="primary" disabled={!job.isCurrent || walls.length === 0} onClick={accept}>
          Add the walls
        </Button>
        <Button onClick={() => (look.value = NO_LOOK)}>Clear the picks</Button>
      </div>
    </>
  );
}

export function WallsStep({ run, ...props }: ProposalProps & { readonly run: (id: string) => void }): VNode {
  const { editor, picture, look } = props;
  const { picks } = look.value;
  const pick = (clicked: Point): void => {
    // The keyboard's cursor goes by cells, and walls lie between those.
    const at = editor.keyboardCursor.peek() ? cellOf(clicked) : clicked;
    const [x, y, width, height] = picture.rect;
    const slip = PICK_REACH / editor.display.camera.pixelsPerCell;
    const again = nearest(picks, (other) => distance(other.at, at), slip);
    if (again) look.value = { ...look.value, picks: picks.filter((other) => other !== again) };
    else if (at[0] < x || at[1] < y || at[0] > x + width || at[1] > y + height)
      editor.notices.show('That is off the picture.');
    else if (picks.length === MOST_PICKS)
      editor.notices.show(`${MOST_PICKS} picks are the most. Click one to take it back.`);
    else look.value = { ...look.value, picks: [...picks, { at, slip }] };
  };
  const resume = useMapClicks(editor, 'Click a wall in the picture.', pick);
  useOverlay(
    editor,
    'wall-picks',
    picks.map(({ at }): OverlayShape => ({ type: 'handle', at, tone: 'neutral' })),
  );
  return (
    <>
      <p>
        {picks.length === 0
          ? 'Click a wall in the picture, and all the walls of that look are found.'
          : 'Click a wall that was missed to add its look, or a pick to take it back.'}
        {editor.keyboardCursor.value && " Enter picks the cursor's top left corner."}
      </p>
      {picks.length > 0 && <Proposal {...props} />}
      <div class="row">
        {resume && (
          <Button icon={Pipette} onClick={resume}>
            Pick a wall
          </Button>
        )}
        <Button icon={Spline} onClick={() => run('tool-trace')}>
          Trace by hand
        </Button>
      </div>
    </>
  );
}
