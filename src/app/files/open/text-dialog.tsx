import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button, Dialog, messageOf, Problem } from '../../ui/index.ts';

const SAMPLE = ['#########', '#...#...#', '#.......#', '#...#...#', '#########'].join('\n');

interface TextMapProps {
  readonly open: (text: string) => Promise<unknown>;
  readonly close: () => void;
}

/** It stays open on a fault, so that the text can be mended. */
export function TextMapDialog({ open, close }: TextMapProps): VNode {
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  const submit = (): void => void open(text).then(close, (error) => setProblem(messageOf(error)));
  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" disabled={!text.trim()} onClick={submit}>
        Open
      </Button>
    </>
  );
  return (
    <Dialog title="Paste a text map" onClose={close} actions={actions}>
      <label class="stack">
        <span class="muted">A line for each row, with # for rock and . for floor</span>
        <textarea
          class="files-text-map"
          rows={10}
          wrap="off"
          spellcheck={false}
          autofocus
          placeholder={SAMPLE}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <Problem text={problem} />
    </Dialog>
  );
}
