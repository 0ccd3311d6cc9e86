import './designer.css';
import { signal } from '@preact/signals';
import { ClipboardCheck, Columns2, DraftingCompass, Footprints, WandSparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button } from '../../ui/index.ts';
import { type Command, type Editor, type Feature, onOwnMap } from '../core/index.ts';
import { AuditPanel } from './audit-panel.tsx';
import { CompareDialog } from './compare/compare-dialog.tsx';
import { FIRST_WISH, LightPanel } from './light-panel.tsx';
import { FIRST_SNEAK, SneakPanel } from './sneak-panel.tsx';

const TAB = 'design';

const PANELS = [
  { id: 'audit', short: 'Audit', label: 'Audit the map', icon: ClipboardCheck },
  { id: 'autolight', short: 'Light it', label: 'Light it for me', icon: WandSparkles },
  { id: 'sneak', short: 'Sneak', label: 'Sneak past guards', icon: Footprints },
] as const;

/** The tools that answer a map maker's questions. */
export function designer(editor: Editor): Feature {
  const front = signal<(typeof PANELS)[number]['id']>('audit');
  const lightWish = signal(FIRST_WISH);
  const sneakWish = signal(FIRST_SNEAK);
  // In another scene, or after a resize, the places that were picked no longer hold.
  editor.onChange(({ part }) => {
    if (part !== 'everything') return;
    lightWish.value = FIRST_WISH;
    sneakWish.value = FIRST_SNEAK;
  });

  const panelCommands = PANELS.map(
    ({ id, label, icon }): Command => ({
      id,
      label,
      icon,
      menu: ['Scene', 7],
      run: () =>
        onOwnMap(editor, label, () => {
          front.value = id;
          editor.panel.show(TAB);
        }),
    }),
  );
  const compare: Command = {
    id: 'compare',
    label: 'Compare rulesets…',
    icon: Columns2,
    menu: ['Scene', 7],
    run: () =>
      onOwnMap(editor, 'Compare', () =>
        editor.dialogs.show((close) => <CompareDialog editor={editor} close={close} />),
      ),
  };

  const View = (): VNode => (
    <>
      <div class="designer-tools" role="group" aria-label="Design tools">
        {PANELS.map(({ id, short, icon }, index) => (
          <Button
            key={id}
            variant="quiet"
            icon={icon}
            aria-pressed={front.value === id}
            onClick={() => editor.run(panelCommands[index])}
          >
            {short}
          </Button>
        ))}
        <Button variant="quiet" icon={compare.icon} aria-haspopup="dialog" onClick={() => editor.run(compare)}>
          Compare
        </Button>
      </div>
      {front.value === 'audit' && <AuditPanel editor={editor} />}
      {front.value === 'autolight' && <LightPanel editor={editor} wish={lightWish} />}
      {front.value === 'sneak' && <SneakPanel editor={editor} wish={sneakWish} />}
    </>
  );
  return {
    commands: [...panelCommands, compare],
    tabs: [{ id: TAB, label: 'Design', icon: DraftingCompass, secret: true, occasional: true, View }],
  };
}
