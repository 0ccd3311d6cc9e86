import {
  ChevronDown,
  ChevronUp,
  Crosshair,
  DoorClosed,
  DoorOpen,
  Flame,
  FlameKindling,
  Footprints,
  Radar,
  X,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { bearing, centreOf, holdsCell, midpointOf } from '../geometry/index.ts';
import { formatDuration } from '../rules/index.ts';
import { counted, middleOf, type Point, spaceOf } from '../scene/index.ts';
import {
  accountOf,
  type CarriedLight,
  type Knowledge,
  type Permissions,
  type Request,
  seenIndex,
} from '../table/index.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { feetLabel, type Walker } from './walker.ts';

export interface ControlProps {
  readonly knowledge: Knowledge;
  readonly may: Permissions;
  readonly ask: (request: Request) => void;
}

const COMPASS = ['east', 'south-east', 'south', 'south-west', 'west', 'north-west', 'north', 'north-east'];

export function DoorButtons({ knowledge, may, ask }: ControlProps): VNode | null {
  const { own } = knowledge;
  const doors = may.doors ? knowledge.doorsInReach() : [];
  if (!own || doors.length === 0) return null;
  return (
    <div class="row doors">
      {doors.map((door) => {
        const { from, to, open } = door;
        const side = COMPASS[Math.round(bearing(middleOf(own), midpointOf(door)) / 45) % COMPASS.length];
        return (
          <Button
            key={`${from.join()} ${to.join()}`}
            icon={open ? DoorClosed : DoorOpen}
            onClick={() => ask({ type: 'door', from, to, open: !open })}
          >
            {`${open ? 'Shut' : 'Open'} the ${doors.length > 1 ? `${side} ` : ''}door`}
          </Button>
        );
      })}
    </div>
  );
}

export function WayButton({ knowledge: { own, view }, may, ask }: ControlProps): VNode | null {
  const way = own && may.move ? view.ways.find(({ cell }) => holdsCell(spaceOf(own), ...cell)) : undefined;
  if (!way) return null;
  return (
    <div class="row doors">
      <Button icon={Footprints} variant="primary" onClick={() => ask({ type: 'travel' })}>
        {`Take the ${way.kind}`}
      </Button>
    </div>
  );
}

function stateOf({ burning, secondsLeft, low }: CarriedLight): string {
  if (secondsLeft === 0) return 'Used up';
  const left = secondsLeft === null ? null : `${formatDuration(secondsLeft)} left`;
  if (low) return `Burning low, ${left}`;
  return burning ? (left ?? 'Lit') : ['Out', left].filter(Boolean).join(', ');
}

export function Lights({ knowledge, may, ask }: ControlProps): VNode | null {
  const { carried } = knowledge.view;
  const [isUnfolded, unfold] = useState(false);
  if (carried.length === 0) return null;

  return (
    <ul class="card lights" aria-label="Your lights">
      {carried.map(
        (one, light) =>
          (isUnfolded || light === 0) && (
            <li key={light} class={one.burning ? 'row burning' : 'row'}>
              {one.burning ? <Flame aria-hidden="true" /> : <FlameKindling aria-hidden="true" />}
              <p>
                <strong>{one.label}</strong> <span class={one.low ? 'low' : 'muted'}>{stateOf(one)}</span>
              </p>
              {may.lights &&
                one.actions.map(({ id, label }) => (
                  <Button key={id} onClick={() => ask({ type: 'light', light, label: one.label, action: id })}>
                    {label}
                  </Button>
                ))}
            </li>
          ),
      )}
      {carried.length > 1 && (
        <li class="row more">
          <Button
            variant="quiet"
            icon={isUnfolded ? ChevronDown : ChevronUp}
            aria-expanded={isUnfolded}
            onClick={() => unfold(!isUnfolded)}
          >
            {isUnfolded ? 'Fewer' : counted(carried.length - 1, 'more light')}
          </Button>
        </li>
      )}
    </ul>
  );
}

interface CellCardProps extends ControlProps {
  readonly cell: Point;
  readonly walker: Walker;
}

export function CellCard({ knowledge, may, ask, cell, walker }: CellCardProps): VNode {
  const { title, sentences } = accountOf(knowledge, cell);
  const { own, view } = knowledge;
  const way = may.move ? walker.wayTo(cell) : null;
  const direction = own && Math.round(bearing(middleOf(own), centreOf(...cell)));
  return (
    <section class="card stack cell-card" aria-label="Cell">
      <div class="section-head">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={() => (walker.picked.value = null)} />
      </div>
      <p class="muted">{sentences.join(' ')}</p>
      <div class="row">
        {way && (
          <Button icon={Footprints} variant="primary" onClick={() => ask(way.request)}>
            {way.route ? `Walk here, ${feetLabel(way.route)}` : 'Feel your way here'}
          </Button>
        )}
        {seenIndex(view, ...cell) !== null && (
          <Button icon={Radar} onClick={() => ask({ type: 'ping', cell })}>
            Ping
          </Button>
        )}
        {view.carried.map(
          (one, light) =>
            may.lights &&
            one.direction !== null &&
            direction !== undefined && (
              <Button
                key={light}
                icon={Crosshair}
                onClick={() => ask({ type: 'aim', light, label: one.label, direction })}
              >
                {`Aim the ${one.label}`}
              </Button>
            ),
        )}
      </div>
    </section>
  );
}
