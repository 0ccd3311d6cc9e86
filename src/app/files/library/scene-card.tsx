import { Copy, Pencil, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { IconButton, TextField } from '../../ui/index.ts';
import { Thumbnail } from '../thumbnail.tsx';
import type { Entry } from '../storage/database.ts';
import { titleOf, UNTITLED } from '../titles.ts';

interface CardProps {
  readonly entry: Entry;
  readonly thumbnail: Uint8Array | undefined;
  readonly isOpen: boolean;
  readonly open: () => void;
  readonly rename: (name: string) => void;
  readonly duplicate: () => void;
  readonly remove: () => void;
}

const whenOf = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function SceneCard({ entry, thumbnail, isOpen, open, rename, duplicate, remove }: CardProps): VNode {
  const [renaming, setRenaming] = useState(false);
  const card = useRef<HTMLLIElement>(null);
  const title = titleOf(entry);
  useLayoutEffect(() => {
    const field = card.current?.querySelector('input');
    field?.focus();
    field?.select();
  }, [renaming]);
  return (
    <li ref={card} class="scene-card" aria-label={title} aria-current={isOpen}>
      <button type="button" class="scene-open" title={title} onClick={open}>
        <Thumbnail file={thumbnail} />
        <strong>{title}</strong>
        <span class="muted">{isOpen ? 'Open now' : whenOf(entry.changedAt)}</span>
      </button>
      {renaming ? (
        <div
          key="name"
          class="scene-actions"
          onFocusOut={() => setRenaming(false)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' && event.key !== 'Escape') return;
            event.preventDefault();
            card.current?.querySelector('button')?.focus();
          }}
        >
          <TextField label="Name" hideLabel value={entry.name} placeholder={UNTITLED} onChange={rename} />
        </div>
      ) : (
        <div key="buttons" class="scene-actions">
          <IconButton icon={Pencil} label="Rename" onClick={() => setRenaming(true)} />
          <IconButton icon={Copy} label="Duplicate" onClick={duplicate} />
          <IconButton icon={Trash2} label="Delete" onClick={remove} />
        </div>
      )}
    </li>
  );
}
