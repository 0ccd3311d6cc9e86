import { BringToFront, SendToBack } from 'lucide-preact';
import type { VNode } from 'preact';
import { clamp, cornersOf, middleOfBox, overlaps, rectOfBox } from '../../geometry/index.ts';
import { rulesOf } from '../../rules/index.ts';
import {
  batch,
  type Box,
  counted,
  DEFAULT_DARKNESS_LEVEL,
  DEFAULT_DENSITY,
  DENSITIES,
  type Edit,
  LIMITS,
  type Patch,
  type Zone,
  ZONE_KINDS,
  ZONE_NAMES,
  type ZoneKind,
} from '../../scene/index.ts';
import { Button, choicesOf, NumberField, Section, Select, TextField, Toggle, trimmed } from '../../ui/index.ts';
import { AmbientFields, ScaleField } from '../core/forms/fields.tsx';
import { formOf, type FormProps } from '../core/forms/form.ts';
import { ZONE_SHAPES } from '../core/items/choices.tsx';

type ZoneShape = (typeof ZONE_SHAPES)[number]['value'];

const shapeOf = ({ rect, circle }: Zone): ZoneShape => (rect ? 'rect' : circle ? 'circle' : 'polygon');

/** The zone in another shape that fills the same box. */
function reshaped(zone: Zone, box: Box, shape: ZoneShape, feetPerCell: number): Patch<Zone> {
  if (shapeOf(zone) === shape) return {};
  const none = { rect: null, circle: null, polygons: null, joinedTo: null };
  const [x, y] = middleOfBox(box);
  const [across, down] = [box.maxX - x, box.maxY - y].map((half) => clamp(half, 0.5, LIMITS.coordinate / 2));
  if (shape === 'circle') return { ...none, circle: { at: [x, y], radius: Math.max(across, down) * feetPerCell } };
  const filled = { minX: x - across, minY: y - down, maxX: x + across, maxY: y + down };
  return shape === 'rect'
    ? { ...none, rect: rectOfBox(filled) }
    : { ...none, polygons: [{ points: cornersOf(filled) }] };
}

function ZoneShape({ editor, form }: FormProps<Zone>): VNode {
  const { feetPerCell } = editor.scene.settings.grid;
  const shape = form.get(shapeOf);
  const side = (label: string, index: 2 | 3): VNode => (
    <NumberField
      label={label}
      unit="ft"
      min={feetPerCell}
      max={LIMITS.coordinate * feetPerCell}
      step={feetPerCell}
      value={form.get(({ rect }) => trimmed(rect![index] * feetPerCell))}
      onChange={(feet) => form.set(({ rect }) => ({ rect: rect!.with(index, feet / feetPerCell) as Zone['rect'] }))}
    />
  );
  return (
    <Section title="Shape and size">
      <Select
        label="Shape"
        options={ZONE_SHAPES}
        value={shape}
        onChange={(chosen) => form.set((zone) => reshaped(zone, editor.index.boxOf(zone), chosen, feetPerCell))}
      />
      {shape === 'rect' && side('Width', 2)}
      {shape === 'rect' && side('Height', 3)}
      {form.items.some(({ joinedTo }) => joinedTo) && (
        <Toggle
          label="Keeps to one room"
          hint="Rock and walls bound it. Turn this off, and it takes its whole rectangle."
          value={form.get(({ joinedTo }) => joinedTo !== undefined)}
          onChange={() => form.set({ joinedTo: null })}
        />
      )}
      {shape === 'polygon' && <p class="field-note">Drag its corners on the map. Walls do not stop it.</p>}
      {shape === 'circle' && (
        <NumberField
          label="Radius"
          hint="A circle spreads around corners, and walls stop it."
          unit="ft"
          min={0}
          step={feetPerCell}
          value={form.get(({ circle }) => trimmed(circle!.radius))}
          onChange={(radius) => form.set(({ circle }) => ({ circle: { ...circle!, radius } }))}
        />
      )}
    </Section>
  );
}

const KINDS = ZONE_KINDS.map((value) => ({ value, label: ZONE_NAMES[value] }));

function Fog({ form }: FormProps<Zone>): VNode {
  return (
    <>
      <Select label="Density" options={choicesOf(DENSITIES)} {...form.field('density', () => DEFAULT_DENSITY)} />
      <NumberField
        label="Visibility"
        hint="Up to this far, the fog counts as one step thinner."
        unit="ft"
        min={0}
        step={5}
        placeholder="None"
        {...form.field('visibility')}
      />
    </>
  );
}

function Darkness({ editor, form }: FormProps<Zone>): VNode {
  const rules = rulesOf(editor.scene.settings);
  const { isOpaque } = rules.darknessOf({});
  const blocking = rules.blockingField;
  return (
    <>
      <NumberField
        label="Spell level"
        integer
        min={0}
        max={9}
        {...form.field('spellLevel', () => DEFAULT_DARKNESS_LEVEL)}
      />
      {blocking && <Toggle label={blocking.label} {...form.field(blocking.key, () => true)} />}
      <Toggle label="Opaque" hint="It also hides what lies beyond it." {...form.field('opaque', () => isOpaque)} />
    </>
  );
}

function Area({ editor, form }: FormProps<Zone>): VNode {
  const { settings } = editor.scene;
  return (
    <>
      <AmbientFields settings={settings} form={form} inherits />
      {rulesOf(settings).reads('roomScale') && <ScaleField settings={settings} form={form} inherits />}
    </>
  );
}

const FIELDS_BY_KIND = [
  ['fog', Fog],
  ['darkness', Darkness],
  ['area', Area],
] as const;

/** Where areas overlap, the later one in the scene holds. */
function Stacking({ editor, form }: FormProps<Zone>): VNode | null {
  const chosen = new Set(form.items);
  const areas = editor.scene.zones.filter(({ kind }) => kind === 'area');
  const { only } = form;
  const rivals = areas.filter(
    (area) => !chosen.has(area) && (!only || overlaps(editor.index.boxOf(area), editor.index.boxOf(only))),
  );
  if (rivals.length === 0) return null;
  const above = only && rivals.filter((rival) => areas.indexOf(rival) > areas.indexOf(only)).length;
  const restack = (index?: number): void => {
    const moved = areas.filter((area) => chosen.has(area));
    const added = index === 0 ? moved.toReversed() : moved;
    editor.edit(
      batch([
        ...moved.map(({ id }): Edit => ({ type: 'remove', id })),
        ...added.map((item): Edit => ({ type: 'add', part: 'zones', item, index })),
      ]),
    );
  };
  return (
    <Section title="Overlapping areas">
      <p class="muted">
        The area on top holds. {above === 0 && 'This one is on top.'}
        {above ? `This one lies under ${counted(above, 'other')}.` : null}
      </p>
      <div class="row">
        <Button icon={BringToFront} disabled={above === 0} onClick={() => restack()}>
          Put on top
        </Button>
        <Button icon={SendToBack} disabled={above === rivals.length} onClick={() => restack(0)}>
          Put beneath
        </Button>
      </div>
    </Section>
  );
}

export function ZoneProperties({ editor, form }: FormProps<Zone>): VNode {
  const { only, items } = form;
  const ofKind = (kind: ZoneKind): Zone[] => items.filter((zone) => zone.kind === kind);
  return (
    <>
      <Section title={only ? only.name || ZONE_NAMES[only.kind] : counted(items.length, 'zone')}>
        <TextField label="Name" {...form.field('name')} />
        <Select label="Kind" options={KINDS} {...form.field('kind')} />
        {FIELDS_BY_KIND.map(
          ([kind, Fields]) =>
            ofKind(kind).length > 0 && <Fields key={kind} editor={editor} form={formOf(editor, ofKind(kind))} />,
        )}
      </Section>
      <ZoneShape editor={editor} form={form} />
      {ofKind('area').length > 0 && <Stacking editor={editor} form={formOf(editor, ofKind('area'))} />}
    </>
  );
}
