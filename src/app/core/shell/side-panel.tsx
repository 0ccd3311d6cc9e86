import { EllipsisVertical, NotebookText } from 'lucide-preact';
import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button, Menu, Section } from '../../../ui/index.ts';
import { type Editor, keepsSecrets, notesShown, type PanelTab, SHOW_NOTES } from '../index.ts';

/** Stands in for a part of the side panel that would give secrets away. */
export function Covered(): VNode {
  return (
    <Section title="For the GM only">
      <p class="muted">This is covered while you view as a creature, in case players are looking.</p>
      <Button icon={NotebookText} onClick={() => (notesShown.value = true)}>
        {SHOW_NOTES}
      </Button>
    </Section>
  );
}

interface SidePanelProps {
  readonly editor: Editor;
  readonly tabs: readonly PanelTab[];
}

export function SidePanel({ editor, tabs }: SidePanelProps): VNode | null {
  const front = tabs.find(({ id }) => id === editor.panel.tab.value) ?? tabs.at(0);
  const selection = editor.selection.value;
  useLayoutEffect(() => {
    if (selection.length > 0 && front?.givesWay) editor.panel.tab.value = null;
  }, [selection]);
  const lastOccasional = useRef<string>(undefined);
  if (front?.occasional) lastOccasional.current = front.id;
  if (!front || !editor.panel.isOpen.value) return null;
  const occasional = tabs.filter((tab) => tab.occasional);
  const sharing = occasional.find(({ id }) => id === lastOccasional.current) ?? occasional.at(0);
  const row = [...tabs.filter((tab) => !tab.occasional), ...(sharing ? [sharing] : [])];
  const others = occasional
    .filter((tab) => tab !== sharing)
    .map(({ id, label, icon }) => ({ label, icon, run: () => editor.panel.show(id) }));
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = (row.indexOf(front) + step + row.length) % row.length;
    editor.panel.show(row[next].id);
    (event.currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <aside class="side-panel" aria-label="Side panel">
      <div class="tab-row">
        <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
          {row.map(({ id, label, icon: Icon }) => (
            <button
              key={id}
              id={`tab-${id}`}
              type="button"
              role="tab"
              aria-selected={id === front.id}
              tabIndex={id === front.id ? 0 : -1}
              onClick={() => editor.panel.show(id)}
            >
              {Icon && <Icon aria-hidden="true" />}
              {label}
            </button>
          ))}
        </div>
        {others.length > 0 && <Menu label="More tabs" icon={EllipsisVertical} iconOnly groups={() => [others]} />}
      </div>
      <div key={front.id} class="tab-body" role="tabpanel" aria-labelledby={`tab-${front.id}`} tabIndex={0}>
        {front.secret && keepsSecrets(editor) ? <Covered /> : <front.View />}
      </div>
    </aside>
  );
}
