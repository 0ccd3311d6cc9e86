import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { formatShare, type HotSpot, type HotSpots } from '../../analysis/index.ts';
import type { Box, Point } from '../../scene/index.ts';
import type { OverlayShape } from '../display/index.ts';
import type { Editor } from '../editor/index.ts';
import { Section, Toggle } from '../ui/index.ts';
import type { Lab } from './lab.ts';

const LAYER = 'hot-spots';

const centreOfBox = ({ minX, minY, maxX, maxY }: Box): Point => [(minX + maxX) / 2, (minY + maxY) / 2];

/** Areas go by letter and lights by number, on the map and in the lists. */
const letterOf = (rank: number): string => String.fromCharCode(65 + rank);
const numberOf = (rank: number): string => String(rank + 1);

const shapesOf = ({ lights, areas }: HotSpots): OverlayShape[] => [
  ...areas.flatMap(({ box, share }, rank): OverlayShape[] => [
    { type: 'rect', box, tone: 'accent', fill: rank === 0 },
    { type: 'label', at: [centreOfBox(box)[0], box.maxY], text: `${letterOf(rank)} · ${formatShare(share)}` },
  ]),
  ...lights.flatMap(({ at, share }, rank): OverlayShape[] => [
    { type: 'handle', at, tone: 'danger' },
    { type: 'label', at, text: `${numberOf(rank)} · ${formatShare(share)}`, tone: 'danger' },
  ]),
];

interface ListProps {
  readonly title: string;
  readonly spots: readonly HotSpot[];
  readonly markOf: (rank: number) => string;
  readonly onPick: (rank: number) => void;
}

function List({ title, spots, markOf, onPick }: ListProps): VNode | null {
  if (spots.length === 0) return null;
  return (
    <ul class="lab-spots" aria-label={title}>
      {spots.map(({ label, detail, share }, rank) => (
        <li key={markOf(rank)}>
          <button type="button" onClick={() => onPick(rank)}>
            <strong>{markOf(rank)}</strong>
            <span>
              {label} <small class="muted">{detail}</small>
            </span>
            {formatShare(share)}
          </button>
        </li>
      ))}
    </ul>
  );
}

interface HotSpotsProps {
  readonly editor: Editor;
  readonly lab: Lab;
  readonly spots: HotSpots;
}

export function HotSpotSection({ editor, lab, spots }: HotSpotsProps): VNode {
  const { display } = editor;
  const { lights, areas } = spots;
  // A player's view must not give away where the lights are.
  const isShown = lab.showHotSpots.value && display.viewer.value === null;
  useEffect(() => {
    display.setOverlay(LAYER, isShown ? shapesOf(spots) : []);
    return () => display.setOverlay(LAYER, []);
  }, [display, spots, isShown]);
  const pickLight = (rank: number): void => {
    editor.select([lights[rank].id]);
    display.camera.reveal(lights[rank].at);
  };
  return (
    <Section title="What costs the most">
      <Toggle
        label="Show on the map"
        hint="Each one's share of the work of lighting, when it was timed."
        value={lab.showHotSpots.value}
        onChange={(value) => (lab.showHotSpots.value = value)}
      />
      <List title="Costliest lights" spots={lights} markOf={numberOf} onPick={pickLight} />
      <List
        title="Costliest areas"
        spots={areas}
        markOf={letterOf}
        onPick={(rank) => display.camera.reveal(centreOfBox(areas[rank].box))}
      />
    </Section>
  );
}
