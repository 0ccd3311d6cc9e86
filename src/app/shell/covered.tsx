import { NotebookText } from 'lucide-preact';
import type { VNode } from 'preact';
import { notesShown, SHOW_NOTES } from '../editor/index.ts';
import { Button, Section } from '../ui/index.ts';

/** Stands in for a part of the side panel that would give secrets away. */
export function Covered(): VNode {
  return (
    <Section title="For the GM only">
      <p class="muted">This is covered while you view as a creature, in case players are looking.</p>
      <Button icon={NotebookText} onClick={() => (notesShown.value = true)}>
        {SHOW_NOTES}
      </Button>
    </Section>
  );
}
