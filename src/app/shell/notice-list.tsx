import { TriangleAlert, X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Notice, Notices } from '../editor/index.ts';
import { Button, IconButton } from '../ui/index.ts';

interface NoticeListProps {
  readonly notices: Notices;
  readonly leftOut?: readonly Notice[];
}

export function NoticeList({ notices, leftOut = [] }: NoticeListProps): VNode {
  const shown = notices.shown.value.filter((notice) => !leftOut.includes(notice));
  return (
    <div class="notices" role="log" aria-label="Notices">
      {shown.map(({ text, kind, action, close }) => (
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
