import type { VNode } from 'preact';
import { samePoint } from '../../../geometry/index.ts';
import type { Zone } from '../../../scene/index.ts';
import type { Room } from '../../../simulation/index.ts';
import type { Editor } from '../../editor/index.ts';
import { TextField } from '../../ui/index.ts';
import { AmbientFields, ScaleField } from '../form/ambient-fields.tsx';
import { Form, formOf } from '../form/form.ts';
import { areaOver } from './area-over.ts';

interface RoomProps {
  readonly editor: Editor;
  readonly room: Room;
}

/** A room that the walls make has nowhere to keep settings, so its first one lays an area over it, under all others. */
function formOfFoundRoom(editor: Editor, room: Room): Form<Zone> {
  const area = { id: '', ...areaOver(room) };
  return new Form([area], (changesFor) => {
    const item = { ...area, ...changesFor(area), id: editor.editable.freshId('zones') } as Zone;
    editor.edit({ type: 'add', part: 'zones', item, index: 0 });
  });
}

export function RoomSettings({ editor, room }: RoomProps): VNode {
  const { settings } = editor.scene;
  // The list of rooms comes from the worker, and may not have heard yet of an area that was just laid or taken back.
  const { joinedTo } = areaOver(room);
  const zone = editor.scene.zones.find((each) =>
    room.zone ? each.id === room.zone.id : each.kind === 'area' && each.joinedTo && samePoint(each.joinedTo, joinedTo),
  );
  const form = zone ? formOf(editor, [zone]) : formOfFoundRoom(editor, room);
  return (
    <>
      <TextField label="Name" {...form.field('name')} />
      <ScaleField settings={settings} form={form} inherits />
      <AmbientFields settings={settings} form={form} inherits />
    </>
  );
}
