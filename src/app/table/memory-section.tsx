import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Box, batch, type Edit, forgetAll, isEmpty, memoryOf, nameOf } from '../../scene/index.ts';
import { conceal, reveal } from '../../table/index.ts';
import { type Editor, mayDescribe } from '../editor/index.ts';
import { Button, Section, Select } from '../ui/index.ts';

/** No id is empty. */
const THE_PARTY = '';
const MOST_LISTED = 60;

/** The cells whose centres a dragged box covers. */
const cellsOf = ({ minX, minY, maxX, maxY }: Box): Box => ({
  minX: Math.round(minX),
  minY: Math.round(minY),
  maxX: Math.round(maxX),
  maxY: Math.round(maxY),
});

export function MemorySection({ editor }: { readonly editor: Editor }): VNode {
  const [wanted, choose] = useState(THE_PARTY);
  const { creatures } = editor.scene;
  const memory = memoryOf(editor.scene);
  const listed = creatures
    .filter((one) => (one.player || memory.has(one.id)) && mayDescribe(editor, one))
    .slice(0, MOST_LISTED);
  const chosen = listed.find(({ id }) => id === wanted);
  const ids = (chosen ? [chosen] : creatures.filter(({ player }) => player)).map(({ id }) => id);
  const whom = chosen ? nameOf(chosen) : 'the party';

  // The GM's own view does not show memory, so each change is told.
  const make = (edit: Edit, done: string): void => {
    if (isEmpty(edit)) editor.notices.show('That changes nothing of what is remembered.');
    else if (editor.edit(edit)) editor.notices.show(done);
  };
  const inBox = async (hint: string, done: string, editFor: (box: Box) => Edit): Promise<void> => {
    const box = await editor.requests.box(hint);
    if (box) make(editFor(cellsOf(box)), done);
  };
  const onReveal = (): Promise<void> =>
    inBox(`Drag a box to reveal to ${whom}`, `Revealed to ${whom}.`, (box) => reveal(editor.index.obstacles, ids, box));
  const onHide = (): Promise<void> =>
    inBox(`Drag a box to hide from ${whom}`, `Hidden from ${whom}.`, (box) => conceal(editor.scene, ids, box));
  const onReset = (): void =>
    make(batch(ids.map((id) => forgetAll(memory, id))), `The map is unexplored again for ${whom}.`);

  const options = [
    { value: THE_PARTY, label: 'The party' },
    ...listed.map((one) => ({ value: one.id, label: nameOf(one) })),
  ];
  const remembers = ids.some((id) => memory.has(id));
  return (
    <Section title="Explored map">
      <Select label="Memory of" value={chosen?.id ?? THE_PARTY} options={options} onChange={choose} />
      <div class="row memory-buttons">
        <Button disabled={ids.length === 0} onClick={onReveal}>
          Reveal
        </Button>
        <Button disabled={!remembers} onClick={onHide}>
          Hide
        </Button>
        <Button variant="danger" disabled={!remembers} onClick={onReset}>
          Reset
        </Button>
      </div>
      <p class="muted">
        Walking and opening doors explore; dragging a token does not. View as shows what is remembered.
      </p>
    </Section>
  );
}
