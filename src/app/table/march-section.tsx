import { ArrowUp, Footprints, Hand } from 'lucide-preact';
import type { VNode } from 'preact';
import { batch, type Edit, nameOf } from '../../scene/index.ts';
import { inMarchingOrder } from '../../table/index.ts';
import { Button, IconButton, Section } from '../../ui/index.ts';
import type { Command, Editor } from '../core/index.ts';
import type { Marching } from './marching.ts';

export const marchCommand = (editor: Editor, marching: Marching): Command => ({
  id: 'march',
  label: 'March the party…',
  icon: Footprints,
  keys: ['Shift+M'],
  menu: ['Play', 1],
  enabled: () => inMarchingOrder(editor.scene).length > 0,
  run: () => (marching.isUnderWay.value ? marching.halt() : marching.ask()),
});

interface MarchProps {
  readonly editor: Editor;
  readonly marching: Marching;
}

export function MarchSection({ editor, marching }: MarchProps): VNode | null {
  const party = inMarchingOrder(editor.scene);
  if (party.length === 0) return null;
  const moveUp = (place: number): void => {
    const order = party.toSpliced(place - 1, 2, party[place], party[place - 1]);
    editor.edit(batch(order.map(({ id }, index): Edit => ({ type: 'update', id, set: { marchOrder: index + 1 } }))));
  };
  const isUnderWay = marching.isUnderWay.value;
  return (
    <Section title="Marching order">
      <ol class="seats">
        {party.map((one, place) => (
          <li key={one.id} class="seat">
            {`${place + 1}. ${nameOf(one)}`}
            <IconButton
              icon={ArrowUp}
              label={`Move ${nameOf(one)} forward`}
              disabled={place === 0}
              onClick={() => moveUp(place)}
            />
          </li>
        ))}
      </ol>
      <Button icon={isUnderWay ? Hand : Footprints} onClick={() => editor.run(marchCommand(editor, marching))}>
        {isUnderWay ? 'Halt' : 'March to…'}
      </Button>
    </Section>
  );
}
