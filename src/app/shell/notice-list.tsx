import { TriangleAlert, X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Notices } from '../editor/index.ts';
import { Button, IconButton } from '../ui/index.ts';

export function NoticeList({ notices }: { readonly notices: Notices }): VNode {
  return (
    <div class="notices" role="log" aria-label="Notices">
      {notices.shown.value.map(({ text, kind, action, close }) => (
        <div key={text} class={`card notice ${kind ?? 'info'}`}>
          {kind === 'error' && <TriangleAlert aria-hidden="true" />}
          <p>{text}</p>
          {action && (
            <Button
              onClick={() => {
                close();
                Promise.resolve(action.run()).catch((error) => notices.report(error));
              }}
            >
              {action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={close} />
        </div>
      ))}
    </div>
  );
}
