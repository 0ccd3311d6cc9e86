import type { VNode } from 'preact';
import { counted, type Zone } from '../../../scene/index.ts';
import type { Room } from '../../../simulation/index.ts';
import type { Editor } from '../../editor/index.ts';
import { Button, TextField } from '../../ui/index.ts';
import { AmbientFields, ScaleField } from '../form/ambient-fields.tsx';
import { Form, formOf } from '../form/form.ts';
import { useAnswer } from '../use-answer.ts';

interface RoomProps {
  readonly editor: Editor;
  readonly room: Room;
}

function Fields({ editor, form }: { readonly editor: Editor; readonly form: Form<Zone> }): VNode {
  const { settings } = editor.scene;
  return (
    <>
      <TextField label="Name" {...form.field('name')} />
      <ScaleField settings={settings} form={form} inherits />
      <AmbientFields settings={settings} form={form} inherits />
    </>
  );
}

/** A room that the walls make has nowhere to keep settings, so its first one lays an area over it, under all others. */
function FoundRoom({ editor, room: { box, squareFeet } }: RoomProps): VNode | null {
  const { value: covered } = useAnswer(editor, JSON.stringify(box), () => editor.display.ask.freeFloor(box));
  if (covered === undefined) return null;
  const area: Zone = { id: '', kind: 'area', rect: [box.minX, box.minY, box.maxX - box.minX, box.maxY - box.minY] };
  const lay = (fields: object): string => {
    const id = editor.editable.freshId('zones');
    editor.edit({ type: 'add', part: 'zones', item: { ...area, ...fields, id }, index: 0 });
    return id;
  };
  const foreign = covered - Math.round(squareFeet / editor.scene.settings.grid.feetPerCell ** 2);
  if (foreign <= 0) return <Fields editor={editor} form={new Form([area], (changesFor) => lay(changesFor(area)))} />;
  const layAndShow = (): void => {
    editor.select([lay({})]);
    editor.panel.show('selection');
  };
  return (
    <>
      <p class="field-note">
        A room takes its own scale and ambient light from an area laid over it. The rectangle around this one would also
        take {counted(foreign, 'cell')} from other rooms, so you may want to trim it.
      </p>
      <div class="row">
        <Button onClick={layAndShow}>Lay an area over it</Button>
      </div>
    </>
  );
}

export function RoomSettings({ editor, room }: RoomProps): VNode | null {
  if (!room.zone) return <FoundRoom editor={editor} room={room} />;
  const zone = editor.editable.get('zones', room.zone.id);
  return zone ? <Fields editor={editor} form={formOf(editor, [zone])} /> : null;
}
