// The two steps that follow the walls: doors for their gaps, and lights, which show the leaks that are left.
import { DoorOpen, Flame, MousePointerClick, WandSparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Gap } from '../../analysis/index.ts';
import { distance, distanceTo, midpointOf, nearest } from '../../geometry/index.ts';
import type { OverlayShape } from '../../render/index.ts';
import { batch, coordinatesOf, counted, type Edit, type Point, type WallKind } from '../../scene/index.ts';
import { Button, PagedList, Section } from '../../ui/index.ts';
import type { Editor } from '../core/index.ts';
import { useOverlay } from '../core/items/pointing.ts';
import { type Job, JobStatus, useJob } from '../core/jobs/use-job.tsx';
import { showStep, useMapClicks } from './guide.ts';

interface StepProps {
  readonly editor: Editor;
  /** Runs the command of that id. */
  readonly run: (id: string) => void;
}

const MOST_MARKED = 2000;
/** In cells. It is enough for the keyboard's cursor to reach an edge of its cell. */
const DOOR_REACH = 0.7;

const keyOf = ({ from, to }: Gap): string => [from.join(), to.join()].sort().join();

const filling = (gaps: readonly Gap[], kind: WallKind): Edit =>
  batch(gaps.map(({ from, to }) => ({ type: 'add', part: 'walls', item: { from, to, kind } })));

const useGaps = (editor: Editor): Job<Gap[]> => useJob(editor, '', (jobs, scene) => jobs.findGaps(scene));

function Leaks({
  editor,
  leaks,
  isCurrent,
}: {
  editor: Editor;
  leaks: readonly Gap[];
  isCurrent: boolean;
}): VNode | null {
  const [shown, setShown] = useState('');
  useOverlay(
    editor,
    'leaks',
    leaks.slice(0, MOST_MARKED).flatMap((leak): OverlayShape[] => {
      const [at, radius] = [midpointOf(leak), Math.min(0.9, 0.4 + distance(leak.from, leak.to) / 2)];
      const isShown = keyOf(leak) === shown;
      return [
        { type: 'line', from: leak.from, to: leak.to, tone: 'danger', dashed: true },
        { type: 'circle', at, radius, tone: 'danger', width: isShown ? 4 : 2 },
        ...(isShown ? [{ type: 'label', at, text: 'Light leaks here', tone: 'danger' } as const] : []),
      ];
    }),
  );
  if (leaks.length === 0) return null;
  const close = (gaps: readonly Gap[]): void => {
    if (isCurrent) editor.edit(filling(gaps, 'wall'));
  };
  return (
    <div class="trace-leaks">
      <Section title={`Light leaks at ${counted(leaks.length, 'place')}`} folded>
        <p class="field-note">They are ringed in red.</p>
        <Button disabled={!isCurrent} onClick={() => close(leaks)}>
          Wall them all up
        </Button>
        <PagedList items={leaks} noun="leaks">
          {(leak) => {
            const place = coordinatesOf(midpointOf(leak));
            const show = (): void => {
              setShown(keyOf(leak));
              editor.display.camera.reveal(midpointOf(leak));
            };
            return (
              <li key={keyOf(leak)} class="row">
                <Button variant="quiet" onClick={show}>
                  Show {place}
                </Button>
                <Button aria-label={`Wall up ${place}`} onClick={() => close([leak])}>
                  Wall up
                </Button>
              </li>
            );
          }}
        </PagedList>
      </Section>
    </div>
  );
}

export function DoorsStep({ editor, run }: StepProps): VNode {
  const job = useGaps(editor);
  const gaps = job.value ?? [];
  const offers = gaps.filter(({ kind }) => kind !== 'leak');
  const [flipped, setFlipped] = useState<ReadonlySet<string>>(new Set());
  const isChosen = (gap: Gap): boolean => (gap.kind === 'doorway') !== flipped.has(keyOf(gap));
  const chosen = offers.filter(isChosen);
  const flip = (at: Point): void => {
    const reach = Math.max(DOOR_REACH, 16 / editor.display.camera.pixelsPerCell);
    const offer = nearest(offers, (gap) => distanceTo(gap, at), reach);
    const next = new Set(flipped);
    if (offer && !next.delete(keyOf(offer))) next.add(keyOf(offer));
    setFlipped(next);
  };
  const resume = useMapClicks(editor, offers.length > 0 ? 'Click a gap to give it a door, or none.' : null, flip);
  useOverlay(
    editor,
    'offered-doors',
    offers.slice(0, MOST_MARKED).map(
      (gap): OverlayShape => ({
        type: 'line',
        ...gap,
        ...(isChosen(gap) ? { width: 7 } : { tone: 'warning', width: 3, dashed: true }),
      }),
    ),
  );
  const accept = (): void => {
    if (editor.edit(filling(chosen, 'door'))) showStep(editor, 'lights');
  };
  return (
    <>
      <JobStatus job={job} doing="Looking for gaps">
        {offers.length > 0
          ? `Found ${counted(offers.length, 'gap')} of a door's width. Solid marks get a door, and dashed ones stay open.`
          : "Found no gap of a door's width."}
      </JobStatus>
      <div class="row">
        {offers.length > 0 && (
          <Button variant="primary" disabled={!job.isCurrent || chosen.length === 0} onClick={accept}>
            Add {counted(chosen.length, 'door')}
          </Button>
        )}
        {resume && (
          <Button icon={MousePointerClick} onClick={resume}>
            Choose gaps
          </Button>
        )}
        <Button icon={DoorOpen} onClick={() => run('tool-door')}>
          Fit by hand
        </Button>
      </div>
      <Leaks editor={editor} leaks={gaps.filter(({ kind }) => kind === 'leak')} isCurrent={job.isCurrent} />
    </>
  );
}

export function LightsStep({ editor, run }: StepProps): VNode {
  const job = useGaps(editor);
  // A doorway or an opening that got no door lets light out like any other break.
  const leaks = job.value?.filter(({ kind }) => kind !== 'mouth') ?? [];
  return (
    <>
      <p>Click the map wherever a light burns. It has {counted(editor.scene.lights.length, 'light')}.</p>
      <div class="row">
        {editor.tool.value !== 'light' && (
          <Button icon={Flame} onClick={() => run('tool-light')}>
            Place lights
          </Button>
        )}
        <Button icon={WandSparkles} onClick={() => run('autolight')}>
          Light it for me
        </Button>
      </div>
      <Leaks editor={editor} leaks={leaks} isCurrent={job.isCurrent} />
    </>
  );
}
