import type { Signal } from '@preact/signals';
import { Crosshair } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { type Route, verdictOn } from '../../analysis/index.ts';
import { cellOf, centreOf } from '../../geometry/index.ts';
import type { OverlayShape } from '../../render/index.ts';
import { rulesOf } from '../../rules/index.ts';
import { counted, type Creature, inFull, middleOf, nameOf, type Scene, spaceOf } from '../../scene/index.ts';
import { Button, OptionalSelect, Section, Toggle, usePage } from '../../ui/index.ts';
import type { Editor } from '../core/index.ts';
import { useOverlay } from '../core/items/pointing.ts';
import { JobStatus, useJob } from '../core/jobs/use-job.tsx';
import { HINDERED, SEEN, type Sneaking, UNNOTICED } from './jobs.ts';
import { useNearScreen, useWashes, type Wash, WashKey } from './marks.tsx';

export interface SneakWish extends Omit<Sneaking, 'guards'> {
  /** By id, where the user has said. Any other creature is a guard unless it is on the side of whoever sneaks. */
  readonly isGuard: ReadonlyMap<string, boolean>;
}

export const FIRST_SNEAK: SneakWish = { isGuard: new Map(), from: null, to: null, openDoors: false };

const WASHES: readonly Wash[] = [
  { mark: HINDERED, tone: 'warning', opacity: 0.35, label: 'Seen poorly' },
  { mark: SEEN, tone: 'danger', opacity: 0.5, label: 'Seen clearly' },
];
const HIDER_WASHES: readonly Wash[] = [
  { mark: UNNOTICED, tone: 'accent', opacity: 0.35, label: 'Stays unnoticed' },
  { mark: SEEN, tone: 'danger', opacity: 0.4, label: 'Noticed' },
];
const ENDS = [
  ['from', 'Start'],
  ['to', 'End'],
] as const;
const GUARDS_A_PAGE = 8;
const MOST_NAMED = 20;

/** The washes lie over a guard's token, so it gets a ring and, unless there is a crowd, its name. */
function pointOut(guard: Creature, _: number, all: readonly Creature[]): OverlayShape[] {
  const { minX, minY, maxX } = spaceOf(guard);
  const at = middleOf(guard);
  const ring: OverlayShape = { type: 'circle', at, radius: (maxX - minX) / 2, tone: 'neutral' };
  if (all.length > MOST_NAMED) return [ring];
  return [ring, { type: 'label', at: [at[0], minY + 0.3], text: nameOf(guard), tone: 'neutral' }];
}

function describe(route: Route, scene: Scene, { guards, hider }: Sneaking): string {
  const { cells, feet, exposure } = route;
  const hasGuards = guards.length > 0;
  const length = `${counted(cells.length - 1, 'step')}, ${inFull(Math.round(feet))} ft`;
  if (hasGuards && hider !== undefined) return `${length}. ${verdictOn(route, scene)}`;
  if (exposure === 0) return `${length}, ${hasGuards ? 'never seen' : 'all in the dark'}.`;
  return `${length}, exposure ${exposure}. No route has less.`;
}

export function SneakPanel({ editor, wish }: { readonly editor: Editor; readonly wish: Signal<SneakWish> }): VNode {
  const { scene } = editor;
  const { isGuard, ...wished } = wish.value;
  const hider = scene.creatures.find(({ id }) => id === wished.hider);
  const creatures = scene.creatures.filter((creature) => creature !== hider);
  const asked = { ...wished, hider: hider?.id, from: wished.from ?? hider?.cell ?? null };
  const selected = editor.selected('creatures').find(({ stealth }) => stealth !== undefined)?.id;
  useEffect(() => {
    if (selected !== undefined && selected !== wish.value.hider) sneakAs(selected);
  }, [selected]);
  const set = (fields: Partial<SneakWish>): void => {
    wish.value = { ...wish.value, ...fields };
  };
  const sneakAs = (id?: string): void => set({ hider: id, from: null });
  const isOfParty = !hider || hider.player === true;
  const watches = ({ id, player = false }: Creature): boolean => isGuard.get(id) ?? player !== isOfParty;
  const washes = hider ? HIDER_WASHES : WASHES;
  const isLit = scene.lights.some(
    (light) => hider && light.carriedBy === hider.id && rulesOf(scene.settings).sources.isBurning(light),
  );
  const guards = creatures.filter(watches);
  const question = { ...asked, guards: guards.map(({ id }) => id) };
  const job = useJob(editor, JSON.stringify(question), (jobs, copy, report) => jobs.sneak(copy, question, report));
  const outcome = job.value?.route;
  const route = typeof outcome === 'object' ? outcome : null;

  const near = useNearScreen(editor);
  const shapes = [...useWashes(editor, near, job.value?.marks, washes), ...guards.flatMap(pointOut)];
  // Firelight has much the same colours as the washes, so it is turned down under them.
  if (near && guards.length > 0)
    shapes.unshift({ type: 'rect', box: near, tone: 'shade', fill: true, opacity: 0.55, width: 0 });
  if (route) shapes.push({ type: 'polyline', points: route.cells.map((cell) => centreOf(...cell)), width: 4 });
  for (const [end, text] of ENDS) {
    const at = asked[end] && centreOf(...asked[end]);
    if (at) shapes.push({ type: 'handle', at }, { type: 'label', at, text });
  }
  if (route?.noticed) {
    const at = centreOf(...route.noticed.cell);
    shapes.push(
      { type: 'circle', at, radius: 0.5, tone: 'danger' },
      { type: 'label', at, text: 'Noticed', tone: 'danger' },
    );
  }
  useOverlay(editor, 'sneak', shapes);

  const pick = async (end: 'from' | 'to', label: string): Promise<void> => {
    const at = await editor.requests.point(`Click the route's ${label.toLowerCase()}.`);
    if (!at) return;
    set({ [end]: cellOf(at) });
    if (end === 'from' && !wish.value.to) await pick(...ENDS[1]);
  };
  const [listed, pager] = usePage(creatures, GUARDS_A_PAGE, 'creatures');

  return (
    <>
      <Section title="Route">
        <OptionalSelect
          label="Who sneaks"
          none="Anyone, not hiding"
          options={scene.creatures.map((one) => ({
            value: one.id,
            label: one.stealth === undefined ? nameOf(one) : `${nameOf(one)}, Stealth ${one.stealth}`,
          }))}
          hint={isLit ? 'It carries a burning light, and that counts.' : undefined}
          value={asked.hider}
          onChange={sneakAs}
          onClear={() => sneakAs()}
        />
        <div class="pair designer-pick">
          {ENDS.map(([end, label]) => (
            <Button key={end} icon={Crosshair} onClick={() => pick(end, label)}>
              {asked[end] ? `${label} ${asked[end].join(',')}` : `${label}…`}
            </Button>
          ))}
        </div>
        <Toggle label="May open unlocked doors" value={asked.openDoors} onChange={(openDoors) => set({ openDoors })} />
        <JobStatus job={job} doing="Searching">
          {route && describe(route, scene, question)}
          {typeof outcome === 'string' && <span class="problem">{outcome}</span>}
          {!outcome && 'Pick a start and an end for the route that keeps most out of sight.'}
        </JobStatus>
      </Section>
      <Section title="Guards">
        {guards.length > 0 ? (
          <WashKey washes={washes} isShown={near !== null} />
        ) : (
          <p class="field-note">With no guards, the route keeps out of the light.</p>
        )}
        {pager}
        <div>
          {listed.map((creature) => (
            <Toggle
              key={creature.id}
              label={nameOf(creature)}
              value={watches(creature)}
              onChange={(value) => set({ isGuard: new Map(isGuard).set(creature.id, value) })}
            />
          ))}
        </div>
      </Section>
    </>
  );
}
