import type { VNode } from 'preact';
import { LIMITS, type Patch, type Zone } from '../../../scene/index.ts';
import { ZONE_SHAPES } from '../../map/choices.ts';
import { NumberField, Section, Select, Toggle, trimmed } from '../../ui/index.ts';
import type { FormProps } from '../form/form.ts';

/** The zone in the other shape, about the same middle. */
function reshaped({ rect, circle }: Zone, shape: 'rect' | 'circle', feetPerCell: number): Patch<Zone> {
  if (rect && shape === 'circle') {
    const [x, y, width, height] = rect;
    return {
      rect: null,
      joinedTo: null,
      circle: { at: [x + width / 2, y + height / 2], radius: (Math.max(width, height) * feetPerCell) / 2 },
    };
  }
  if (!circle || shape === 'circle') return {};
  const reach = Math.min(Math.max(circle.radius / feetPerCell, 0.5), LIMITS.coordinate / 2);
  return { circle: null, rect: [circle.at[0] - reach, circle.at[1] - reach, 2 * reach, 2 * reach] };
}

export function ZoneShape({ editor, form }: FormProps<Zone>): VNode {
  const { feetPerCell } = editor.scene.settings.grid;
  const shape = form.get(({ rect }) => (rect ? 'rect' : 'circle'));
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
        onChange={(chosen) => form.set((zone) => reshaped(zone, chosen, feetPerCell))}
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
