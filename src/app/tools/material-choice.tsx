import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { type Material, MATERIALS } from '../map/choices.ts';
import { Segmented } from '../ui/index.ts';

export function MaterialChoice({ material }: { readonly material: Signal<Material> }): VNode {
  return (
    <Segmented
      label="Material"
      options={MATERIALS}
      value={material.value}
      onChange={(value) => (material.value = value)}
    />
  );
}
