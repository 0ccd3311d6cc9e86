import type { VNode } from 'preact';
import { CONE_FOCUSES, type Light } from '../../../../scene/index.ts';
import { NumberField, Select, trimmed } from '../../../ui/index.ts';
import type { FormProps } from '../../form/form.ts';
import { beamOf } from '../../sources/source-edits.ts';

const USUAL_ANGLE = 60;
const SPREADS = [
  { value: 'round', label: 'All round' },
  { value: 'angle', label: 'In a cone' },
  ...CONE_FOCUSES.map((focus) => ({ value: String(focus), label: `Focused, ${focus}× as far` })),
];

export function ConeFields({ editor, form }: FormProps<Light>): VNode {
  const { settings } = editor.scene;
  const angleOf = (light: Light): number | null => beamOf(light, settings)?.coneAngle ?? null;
  const directionOf = (light: Light): number => light.cone?.direction ?? 0;
  const coneFor = (light: Light, spread: string): Light['cone'] | null => {
    const direction = directionOf(light);
    const isAimedSource = angleOf({ ...light, cone: undefined }) !== null;
    if (spread === 'round') return isAimedSource ? { direction, angle: 360 } : null;
    if (spread === 'angle') return isAimedSource ? { direction } : { direction, angle: USUAL_ANGLE };
    return { direction, focus: CONE_FOCUSES.find((focus) => String(focus) === spread) };
  };
  const spread = form.get((light) => String(light.cone?.focus ?? (angleOf(light) === null ? 'round' : 'angle')));
  return (
    <>
      <Select
        label="Shines"
        options={SPREADS}
        value={spread}
        onChange={(chosen) => form.set((light) => ({ cone: coneFor(light, chosen) }))}
      />
      {spread !== 'round' && (
        <NumberField
          label="Direction"
          hint="0° is to the right, and 90° down."
          unit="°"
          min={-360}
          max={360}
          step={15}
          value={form.get((light) => trimmed(directionOf(light)))}
          onChange={(direction) => form.set(({ cone }) => ({ cone: { ...cone, direction } }))}
        />
      )}
      {spread === 'angle' && (
        <NumberField
          label="Angle"
          unit="°"
          min={1}
          max={360}
          step={5}
          value={form.get((light) => trimmed(angleOf(light)!))}
          onChange={(angle) => form.set((light) => ({ cone: { direction: directionOf(light), angle } }))}
        />
      )}
    </>
  );
}
