import { computed } from '@preact/signals';
import { LayoutDashboard, Split } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { centreOf, middleOfBox, rectOfBox, samePoint } from '../../geometry/index.ts';
import { rulesOf, type Scale } from '../../rules/index.ts';
import { counted, type Zone } from '../../scene/index.ts';
import type { Room } from '../../simulation/index.ts';
import { Button, figure, ListEntry, PagedList, Problem, Section, spoken, TextField } from '../../ui/index.ts';
import { AmbientFields, ScaleField } from '../core/forms/fields.tsx';
import { Form, formOf } from '../core/forms/form.ts';
import { useAnswer } from '../core/forms/use-answer.ts';
import type { Editor, Feature, PanelTab } from '../core/index.ts';
import { useOverlay } from '../core/items/pointing.ts';
import { Proposal, Splitter } from './proposal.tsx';

/** The area that holds just the cells of a room, whatever its shape. */
export const areaOver = ({ box, labelCell }: Room): Required<Pick<Zone, 'kind' | 'rect' | 'joinedTo'>> => ({
  kind: 'area',
  rect: rectOfBox(box),
  joinedTo: centreOf(...labelCell),
});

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

function RoomSettings({ editor, room }: RoomProps): VNode {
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

const titleOfRoom = ({ zone, labelCell }: Room): string => zone?.name || `Room at ${labelCell.join(', ')}`;

/** It stays the same when a found room is given an area. */
const keyOf = ({ labelCell }: Room): string => labelCell.join();

const signed = (power: number): string => `${power < 0 ? '−' : '+'}${figure(Math.abs(power))}`;

function needOf({ level, powerToNext }: Room, scale: Scale): string {
  if (powerToNext === null) return 'as bright as it gets';
  return `needs ${signed(powerToNext)} for ${scale.label(level + Math.sign(scale.best - scale.worst))}`;
}

function RoomList({ editor }: { readonly editor: Editor }): VNode {
  const { display, scene } = editor;
  const scale = rulesOf(scene.settings).light;
  const { value = [], problem } = useAnswer(editor, scene.settings.rules, () => display.ask.rooms());
  const [openKey, setOpenKey] = useState<string>();
  const open = value.find((room) => keyOf(room) === openKey);
  useOverlay(
    editor,
    'room',
    open
      ? [
          { type: 'rect', box: open.box, dashed: true },
          { type: 'label', at: [middleOfBox(open.box)[0], open.box.maxY], text: titleOfRoom(open) },
        ]
      : [],
  );
  const toggle = (room: Room): void => {
    setOpenKey(room === open ? undefined : keyOf(room));
    const { minX, minY, maxX, maxY } = room.box;
    for (const point of [[maxX, maxY], [minX, minY], centreOf(...room.labelCell)] as const)
      display.camera.reveal(point);
  };
  return (
    <Section title={value.length > 0 ? counted(value.length, 'room') : 'Rooms'}>
      <Problem text={problem} />
      <PagedList items={value} noun="rooms">
        {(room) => (
          <li key={keyOf(room)} class="room">
            <ListEntry
              name={titleOfRoom(room)}
              value={<strong>{scale.label(room.level)}</strong>}
              detail={`${spoken(room.scale)}, ${needOf(room, scale)}`}
              expanded={room === open}
              onClick={() => toggle(room)}
            />
            {room === open && (
              <div class="stack entry-body">
                <p class="field-note">
                  {figure(room.squareFeet)} sq ft. {scale.label(room.ambient)} by itself, with {signed(room.power)} from
                  its lights. Each level takes {signed(room.powerPerLevel)}.
                </p>
                <RoomSettings editor={editor} room={room} />
              </div>
            )}
          </li>
        )}
      </PagedList>
    </Section>
  );
}

function RoomsTab({ editor, splitter }: { readonly editor: Editor; readonly splitter: Splitter }): VNode {
  return (
    <>
      {splitter.isProposing.value ? (
        <Proposal editor={editor} splitter={splitter} />
      ) : (
        <div class="section stack">
          <Button icon={Split} onClick={() => splitter.start()}>
            Split into rooms…
          </Button>
          <p class="field-note">For caves and levels without doors: proposes archways at the narrow places.</p>
        </div>
      )}
      <RoomList editor={editor} />
    </>
  );
}

/** Only for a ruleset that lights by rooms. */
export function rooms(editor: Editor): Feature {
  const splitter = new Splitter(editor);
  const hasRooms = computed(() => rulesOf(editor.scene.settings).reads('roomScale'));
  const View = (): VNode => <RoomsTab editor={editor} splitter={splitter} />;
  const tab: PanelTab = { id: 'rooms', label: 'Rooms', icon: LayoutDashboard, secret: true, occasional: true, View };
  return {
    get tabs() {
      return hasRooms.value ? [tab] : [];
    },
    commands: [
      {
        id: 'split-rooms',
        label: 'Split into rooms…',
        menu: ['Scene', 1],
        enabled: () => hasRooms.value,
        run: () => splitter.start(),
      },
    ],
  };
}
