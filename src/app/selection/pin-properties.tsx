import { ArrowRight, Footprints, Layers, Unlink } from 'lucide-preact';
import type { VNode } from 'preact';
import { batch, counted, LINK_KINDS, LONGEST_NOTE, nameOfMap, type Pin } from '../../scene/index.ts';
import { type End, otherEndOf } from '../../simulation/index.ts';
import { Button, Field, Menu, Section, Select, TextField, Toggle } from '../../ui/index.ts';
import { goToEnd, linkToMap, nameOfEnd, PIN_NAMES, send, travellersOf } from '../campaign/travel.ts';
import type { FormProps } from '../core/forms/form.ts';
import type { Editor } from '../core/index.ts';

const KINDS = LINK_KINDS.map((value) => ({ value, label: PIN_NAMES[value] }));

function Destination({ editor, pin }: { readonly editor: Editor; readonly pin: Pin }): VNode {
  const { campaign } = editor;
  const start: End = { map: campaign.map(editor.map), pin };
  const end = otherEndOf(campaign, pin);
  if (!end) {
    // Not a list, whose first arrow key would already be a choice.
    const maps = campaign.maps.map((map) => ({
      label: nameOfMap(map),
      run: () => linkToMap(editor, start, map).catch((error) => editor.notices.report(error)),
    }));
    return (
      <div class="picker">
        <Menu label="Lead to a map…" icon={Layers} groups={() => [maps]} />
      </div>
    );
  }
  const { creatures, name } = travellersOf(editor);
  const unlink = [start, end].map(
    ({ map, pin: { id } }) => ({ type: 'update', id, set: { link: null }, map: map.id }) as const,
  );
  return (
    <>
      <p>Leads to {nameOfEnd(end)}.</p>
      <Button
        icon={Footprints}
        disabled={creatures.length === 0}
        onClick={() => send(editor, creatures, end.map.id, end.pin.cell)}
      >
        <span class="clipped">{`Send ${name}`}</span>
      </Button>
      <div class="actions">
        <Button icon={ArrowRight} onClick={() => goToEnd(editor, end)}>
          Go there
        </Button>
        <Button icon={Unlink} onClick={() => editor.edit(batch(unlink))}>
          Unlink
        </Button>
      </div>
    </>
  );
}

/** Leaving the field makes its edit. */
function NoteText({ editor, pin: { id, text = '' } }: { readonly editor: Editor; readonly pin: Pin }): VNode {
  return (
    <Field label="Text" hideLabel>
      {(control) => (
        <textarea
          {...control}
          rows={Math.min(16, 3 + Math.floor(text.length / 30))}
          maxLength={LONGEST_NOTE}
          placeholder="A note that only you see"
          key={text}
          defaultValue={text}
          onChange={({ currentTarget }) =>
            editor.edit({ type: 'update', id, set: { text: currentTarget.value || null } })
          }
        />
      )}
    </Field>
  );
}

export function PinProperties({ editor, form }: FormProps<Pin>): VNode {
  const { only, items } = form;
  const isWay = items.every(({ kind }) => kind !== 'note');
  return (
    <Section title={only ? PIN_NAMES[only.kind] : counted(items.length, 'pin')}>
      {only && <TextField label="Name" {...form.field('name')} />}
      {isWay && <Select label="Kind" options={KINDS} {...form.field('kind')} />}
      {isWay && <Toggle label="Secret" hint="Players neither see it nor take it." {...form.flag('secret')} />}
      {only && isWay && <Destination editor={editor} pin={only} />}
      {only && <NoteText editor={editor} pin={only} />}
    </Section>
  );
}
