import { SlidersHorizontal } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Editor, Feature } from '../editor/index.ts';
import { Section } from '../ui/index.ts';

export function panels(editor: Editor): Feature {
  const View = (): VNode => (
    <Section title="Selection">
      <p class="muted">{editor.selection.value.join(', ') || 'Nothing is selected.'}</p>
    </Section>
  );
  return { tabs: [{ id: 'selection', label: 'Selection', icon: SlidersHorizontal, View }] };
}
