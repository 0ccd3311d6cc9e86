import './creatures.css';
import icons from '../../../assets/icons/game-icons.json' with { type: 'json' };
import { ClipboardPaste, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { readStatBlock, type StatBlock } from '../../formats/index.ts';
import { MONSTERS_CREDIT, PLAIN_SETTINGS, Ruleset, rulesOf } from '../../rules/index.ts';
import { type Face, InputError } from '../../scene/index.ts';
import { Button, Dialog, SearchList, Section, Toggle } from '../../ui/index.ts';
import { Editor } from '../core/index.ts';
import { keep, type ListedKind, offersFor, summaryOf } from './kinds.ts';

interface PickProps {
  readonly editor: Editor;
  readonly answer: (offer: ListedKind) => void;
  readonly close: () => void;
}

function FaceIcon({ face }: { readonly face: Face }): VNode {
  return (
    <svg class="creature-face" viewBox={`0 0 ${icons.side} ${icons.side}`} aria-hidden="true">
      <path d={icons.paths[face]} />
    </svg>
  );
}

function tryReading(text: string, rules: Ruleset): StatBlock | string {
  try {
    return readStatBlock(text, rules);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function StatBlockDialog({ editor, pasted, answer, close }: PickProps & { readonly pasted: string }): VNode {
  const [text, setText] = useState(pasted);
  const [isKept, setKept] = useState(false);
  const rules = rulesOf(editor.scene.settings);
  const read = text.trim() === '' ? undefined : tryReading(text, rules);
  const block = typeof read === 'object' ? read : undefined;
  const take = (): void => {
    if (!block) return;
    if (isKept) keep(editor, block.creature.name, block.creature);
    answer({ kind: block.creature, group: 'Monster', packs: editor.scene.settings.packs });
  };
  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" autofocus={pasted !== ''} disabled={!block} onClick={take}>
        Use it
      </Button>
    </>
  );
  return (
    <Dialog title="Paste a stat block" onClose={close} actions={actions}>
      <label class="stack">
        <span class="muted">A stat block of D&amp;D 2014 or 2024, or of Pathfinder</span>
        <textarea
          class="stat-block"
          rows={9}
          spellcheck={false}
          autofocus={pasted === ''}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="stack" role="status">
        {typeof read === 'string' && <p class="problem">{read}</p>}
        {block && (
          <p class="row">
            <FaceIcon face={block.creature.face ?? 'monster'} />
            <strong>{block.creature.name}</strong>
            <span class="muted">{summaryOf(block.creature, rules)}</span>
          </p>
        )}
        {block?.notes.map((note) => (
          <p key={note} class="problem">
            {note}
          </p>
        ))}
      </div>
      <Toggle label="Keep for every campaign" value={isKept} onChange={setKept} />
    </Dialog>
  );
}

export const askForStatBlock = (editor: Editor, pasted = ''): Promise<ListedKind | null> =>
  editor.dialogs.ask((answer, close) => (
    <StatBlockDialog editor={editor} pasted={pasted} answer={answer} close={close} />
  ));

function KindDialog({ editor, answer, close }: PickProps): VNode {
  const [rules, offers] = [rulesOf(editor.scene.settings), offersFor(editor)];
  const kept = offers.filter(({ group }) => group === 'Kept').map(({ kind }) => kind.name);
  const summaryFor = ({ kind, group, packs }: ListedKind): string =>
    summaryOf(kind, group === 'Kept' && packs ? rulesOf({ ...PLAIN_SETTINGS, packs: [...packs] }) : rules);
  const entries = offers.map((offer) => ({
    label: offer.kind.name,
    note: `${offer.group === 'Monster' ? '' : `${offer.group} · `}${summaryFor(offer)}`,
    keywords: `${offer.group} ${offer.kind.face ?? ''} ${summaryFor(offer)}`,
    mark: <FaceIcon face={offer.kind.face ?? (offer.group === 'Ancestry' ? 'adventurer' : 'monster')} />,
    run: () => answer(offer),
  }));
  const paste = async (): Promise<void> => {
    const offer = await askForStatBlock(editor);
    if (offer) answer(offer);
  };
  const actions = (
    <Button icon={ClipboardPaste} onClick={paste}>
      Paste a stat block…
    </Button>
  );
  return (
    <Dialog title="Creatures" wide onClose={close} actions={actions}>
      <SearchList label="Search the creatures" entries={entries} />
      {kept.length > 0 && (
        <Section title={`Kept creatures (${kept.length})`} folded>
          <div class="row">
            {kept.map((name) => (
              <Button
                key={name}
                icon={X}
                aria-label={`Stop keeping ${name}`}
                onClick={() => keep(editor, name, undefined)}
              >
                {name}
              </Button>
            ))}
          </div>
        </Section>
      )}
      <p class="field-note">{MONSTERS_CREDIT}.</p>
    </Dialog>
  );
}

export const askForKind = (editor: Editor): Promise<ListedKind | null> =>
  editor.dialogs.ask((answer, close) => <KindDialog editor={editor} answer={answer} close={close} />);
