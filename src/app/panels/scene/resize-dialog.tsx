import { Scaling } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { checkOnMap, checkSize, InputError, LIMITS, type Margins, type Scene } from '../../../scene/index.ts';
import type { Command, Editor } from '../../editor/index.ts';
import { MATERIALS } from '../../map/choices.ts';
import { Button, Dialog, figure, NumberField, refusedField, Select, spoken } from '../../ui/index.ts';

const SIDES = ['top', 'bottom', 'left', 'right'] as const;
/** The new size in words, or the reason why the map cannot have it. */
function outcomeOf(
  { settings: { grid }, creatures }: Scene,
  { left, top, right, bottom }: Margins,
): { text: string; isRefused: boolean } {
  const [width, height] = [grid.width + left + right, grid.height + top + bottom];
  try {
    checkSize(width, height);
    for (const creature of creatures)
      checkOnMap({ ...creature, cell: [creature.cell[0] + left, creature.cell[1] + top] }, { ...grid, width, height });
    return { text: `The map will be ${figure(width)} × ${figure(height)} cells.`, isRefused: false };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { text: error.message, isRefused: true };
  }
}

function ResizeDialog({ editor, close }: { readonly editor: Editor; readonly close: () => void }): VNode {
  const { scene } = editor;
  const [margins, setMargins] = useState<Margins>({ left: 0, top: 0, right: 0, bottom: 0 });
  const [fill, setFill] = useState(scene.terrain[0] ? 'rock' : 'floor');
  const { text, isRefused } = outcomeOf(scene, margins);
  const resize = async (button: HTMLElement): Promise<void> => {
    if (await refusedField(button)) return;
    if (isRefused || !editor.edit({ type: 'resize', margins, solid: fill === 'rock' })) return;
    close();
    editor.display.camera.fit();
  };
  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" onClick={(event) => resize(event.currentTarget)}>
        Resize
      </Button>
    </>
  );
  return (
    <Dialog title="Resize the map" onClose={close} actions={actions}>
      <p class="muted">Add cells to any side. A negative number crops that side.</p>
      <div class="pair">
        {SIDES.map((side) => {
          const set = (cells = 0): void => setMargins((before) => ({ ...before, [side]: cells }));
          return (
            <NumberField
              key={side}
              label={spoken(side)}
              integer
              min={-LIMITS.side}
              max={LIMITS.side}
              placeholder="0"
              value={margins[side] || undefined}
              onChange={set}
              onClear={set}
            />
          );
        })}
        <Select label="New cells" options={MATERIALS} value={fill} onChange={setFill} />
      </div>
      <p role="status" class={isRefused ? 'problem' : undefined}>
        {text}
      </p>
    </Dialog>
  );
}

export function resizeCommand(editor: Editor): Command {
  return {
    id: 'resize',
    label: 'Resize the map…',
    icon: Scaling,
    menu: ['Scene', 1],
    run: () => editor.dialogs.show((close) => <ResizeDialog editor={editor} close={close} />),
  };
}
