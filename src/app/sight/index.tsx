import { Activity, Contrast, Eye, Minus, ScanEye, VenetianMask } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { rulesOf, type Scale } from '../../rules/index.ts';
import { type Creature, middleOf, nameOf } from '../../scene/index.ts';
import type { Regard } from '../../simulation/index.ts';
import { Problem, Section, spoken, usePage } from '../../ui/index.ts';
import { useAnswer } from '../core/forms/use-answer.ts';
import { type Editor, type Feature, type PanelTab, tabCommand } from '../core/index.ts';
import { useOverlay } from '../core/items/pointing.ts';

const MARKS = {
  clear: { Icon: Eye, label: 'Clearly' },
  poor: { Icon: Contrast, label: 'Hindered' },
  sensed: { Icon: Activity, label: 'Sensed' },
  unnoticed: { Icon: VenetianMask, label: 'Not noticed' },
  unseen: { Icon: Minus, label: 'Not seen' },
};
type Kind = keyof typeof MARKS;

function kindOf({ perceived, contest }: Regard, scale: Scale): Kind {
  if (typeof perceived === 'number') return perceived === scale.best ? 'clear' : 'poor';
  return perceived ?? (contest ? 'unnoticed' : 'unseen');
}

export function verdictOf({ perceived, contest }: Regard, scale: Scale): string {
  if (perceived === null) return contest ? MARKS.unnoticed.label : MARKS.unseen.label;
  return perceived === 'sensed' ? 'Sensed, but not seen' : `Seen (${scale.label(perceived)})`;
}

interface MarkProps {
  readonly kind: Kind;
  readonly scale: Scale;
  readonly value: Regard['perceived'];
}

/** Where the ruleset grades hindered sight in figures, the figure is the mark. */
function Mark({ kind, scale, value }: MarkProps): VNode {
  const hasFigure = kind === 'poor' && typeof value === 'number' && scale.label(value).includes(String(value));
  const { Icon } = MARKS[kind];
  return <span class={`regard-mark ${kind}`}>{hasFigure ? value : <Icon aria-hidden="true" />}</span>;
}

function RegardMark({ regard, scale }: { readonly regard: Regard; readonly scale: Scale }): VNode {
  return <Mark kind={kindOf(regard, scale)} scale={scale} value={regard.perceived} />;
}

export function Key({ scale }: { readonly scale: Scale }): VNode {
  return (
    <ul class="regard-key" aria-label="Key">
      {(Object.keys(MARKS) as Kind[]).map((kind) => (
        <li key={kind}>
          <Mark kind={kind} scale={scale} value={scale.legend[scale.legend.length >> 1]} />
          {MARKS[kind].label}
        </li>
      ))}
    </ul>
  );
}

/** Only one page of pairs is ever worked out, however many creatures there are. */
const [ROWS, COLUMNS] = [8, 6];

type Pair = readonly [viewer: Creature, target: Creature];

function Reason({ editor, pair: [viewer, target] }: { readonly editor: Editor; readonly pair: Pair }): VNode {
  const { value } = useAnswer(editor, JSON.stringify([viewer.id, target.id]), () =>
    editor.display.ask.regards([viewer.id], [target.id]),
  );
  const regard = value?.[0][0];
  const isUnseen = regard?.perceived === null;
  useOverlay(
    editor,
    'regard',
    regard
      ? [
          {
            type: 'line',
            from: middleOf(viewer),
            to: middleOf(target),
            dashed: isUnseen,
            tone: isUnseen ? 'danger' : 'accent',
          },
        ]
      : [],
  );
  return (
    <Section title={`${nameOf(viewer)} looking at ${nameOf(target)}`}>
      {regard && (
        <>
          <p>{verdictOf(regard, rulesOf(editor.scene.settings).sight)}</p>
          <p class="muted">{regard.reasons.join(' ')}</p>
        </>
      )}
    </Section>
  );
}

/** A long name loses its middle, since its end is what tells "Goblin skirmisher 1" from "Goblin skirmisher 7". */
function Name({ of }: { readonly of: Creature }): VNode {
  const [, start, end] = /^(.*?)(\s\S{1,6}|\d{1,4})?$/su.exec(nameOf(of)) ?? [];
  return (
    <span class="regard-name">
      <span>{start}</span>
      <span>{end}</span>
    </span>
  );
}

/** The creatures whose names hold what is typed in its search field. */
function useFilter(creatures: readonly Creature[], role: string): [found: Creature[], field: VNode] {
  const [text, setText] = useState('');
  const wanted = text.trim().toLowerCase();
  return [
    creatures.filter((creature) => nameOf(creature).toLowerCase().includes(wanted)),
    <input
      key={role}
      type="search"
      aria-label={`Find a ${role}`}
      placeholder={`${spoken(role)}…`}
      value={text}
      onInput={(event) => setText(event.currentTarget.value)}
    />,
  ];
}

function Table({ editor }: { readonly editor: Editor }): VNode {
  const { scene, editable } = editor;
  const scale = rulesOf(scene.settings).sight;
  const partyFirst = scene.creatures.toSorted((a, b) => Number(b.player === true) - Number(a.player === true));
  const [allViewers, viewerFilter] = useFilter(partyFirst, 'viewer');
  const [allTargets, targetFilter] = useFilter(partyFirst, 'target');
  const [viewers, viewerPager] = usePage(allViewers, ROWS, 'viewers');
  const [targets, targetPager] = usePage(allTargets, COLUMNS, 'targets');
  const [viewerIds, targetIds] = [viewers, targets].map((creatures) => creatures.map(({ id }) => id));
  // An answer holds values of one ruleset's scale, and must not be read by another's.
  const question = JSON.stringify([scene.settings.rules, viewerIds, targetIds]);
  const {
    value: regards,
    problem,
    isCurrent,
  } = useAnswer(editor, question, () => editor.display.ask.regards(viewerIds, targetIds));
  const [chosen, choose] = useState<readonly string[]>([]);
  const [from, to] = chosen.map((id) => editable.get('creatures', id));

  const cell = (viewer: Creature, row: number, target: Creature, column: number): VNode | null => {
    const regard = regards?.[row][column];
    if (!regard) return null;
    const label = `${nameOf(viewer)} looking at ${nameOf(target)}: ${verdictOf(regard, scale)}`;
    const show = (): void => choose([viewer.id, target.id]);
    return (
      <button
        type="button"
        aria-label={label}
        title={`${label}\n${regard.reasons.join('\n')}`}
        aria-pressed={viewer === from && target === to}
        onClick={show}
        onFocus={show}
      >
        <RegardMark regard={regard} scale={scale} />
      </button>
    );
  };
  return (
    <>
      <Section title="Who sees whom">
        {(partyFirst.length > ROWS || allViewers.length + allTargets.length < 2 * partyFirst.length) && (
          <div class="pair">
            {viewerFilter}
            {targetFilter}
          </div>
        )}
        {viewers.length > 0 && targets.length > 0 ? (
          <table class="regards" aria-label="Who sees whom" aria-busy={!isCurrent}>
            <thead>
              <tr>
                <th scope="col" class="field-note">
                  Rows look at columns
                </th>
                {targets.map((target) => (
                  <th key={target.id} scope="col" title={nameOf(target)}>
                    <Name of={target} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {viewers.map((viewer, row) => (
                <tr key={viewer.id}>
                  <th scope="row" title={nameOf(viewer)}>
                    <Name of={viewer} />
                  </th>
                  {targets.map((target, column) => (
                    <td key={target.id}>{cell(viewer, row, target, column)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        ) : (
          <p class="muted">No creature has that name.</p>
        )}
        {(viewerPager || targetPager) && (
          <div>
            {viewerPager}
            {targetPager}
          </div>
        )}
        <Problem text={problem} />
        <Key scale={scale} />
        {!(from && to) && <p class="muted">Click an entry for its reason.</p>}
      </Section>
      <div class="announced reason" aria-live="polite" tabIndex={from && to ? 0 : undefined}>
        {from && to && <Reason key={scene.settings.rules} editor={editor} pair={[from, to]} />}
      </div>
    </>
  );
}

function SightTab({ editor }: { readonly editor: Editor }): VNode {
  if (editor.scene.creatures.length > 1) return <Table editor={editor} />;
  return (
    <Section title="Who sees whom">
      <p class="muted">Place two creatures or more, and this table shows which of them see each other, and why.</p>
    </Section>
  );
}

export function sight(editor: Editor): Feature {
  const tab: PanelTab = {
    id: 'sight',
    label: 'Sight',
    icon: ScanEye,
    secret: true,
    View: () => <SightTab editor={editor} />,
  };
  return { tabs: [tab], commands: [tabCommand(editor, tab, 'Who sees whom', 'sight vision notices perception')] };
}
