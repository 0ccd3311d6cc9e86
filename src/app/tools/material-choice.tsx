import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { Segmented } from '../ui/index.ts';

const MATERIALS = [
  { value: 'floor', label: 'Floor' },
  { value: 'rock', label: 'Rock' },
] as const;

export type Material = (typeof MATERIALS)[number]['value'];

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
