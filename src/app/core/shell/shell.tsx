import './shell.css';
import { Circle, TriangleAlert, X } from 'lucide-preact';
import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button, IconButton, OverDialog } from '../../../ui/index.ts';
import {
  type Command,
  type Editor,
  type Feature,
  inGroups,
  isEnabled,
  keysLabel,
  type Notice,
  type Notices,
} from '../index.ts';
import { SidePanel } from './side-panel.tsx';
import { TopBar } from './top-bar.tsx';

interface CommandButtonProps {
  readonly editor: Editor;
  readonly command: Command;
}

/** A command's icon over its name. */
function CommandButton({ editor, command }: CommandButtonProps): VNode {
  const { label, keys, icon: Icon = Circle } = command;
  return (
    <button
      type="button"
      class="button quiet tool-button"
      title={keys ? `${label} (${keysLabel(keys[0])})` : label}
      aria-pressed={command.checked?.()}
      disabled={!isEnabled(command)}
      onClick={() => editor.run(command)}
    >
      <Icon aria-hidden="true" />
      <span>{label}</span>
    </button>
  );
}

interface ToolBarProps {
  readonly editor: Editor;
  readonly commands: () => readonly Command[];
}

function ToolBar({ editor, commands }: ToolBarProps): VNode {
  return (
    <nav class="tool-bar" aria-label="Tools" data-repeats>
      {inGroups(commands(), (command) => command.toolbar).map((group, index) => (
        <Fragment key={index}>
          {index > 0 && <hr />}
          {group.map((command) => (
            <CommandButton key={command.id} editor={editor} command={command} />
          ))}
        </Fragment>
      ))}
    </nav>
  );
}

interface NoticeListProps {
  readonly notices: Notices;
  readonly leftOut?: readonly Notice[];
}

function NoticeList({ notices, leftOut = [] }: NoticeListProps): VNode {
  const shown = notices.shown.value.filter((notice) => !leftOut.includes(notice));
  return (
    <div class="notices" role="log" aria-label="Notices">
      {shown.map(({ text, kind, action, close }) => (
        <div key={text} class={`card notice ${kind ?? 'info'}`}>
          {kind === 'error' && <TriangleAlert aria-hidden="true" />}
          <p>{text}</p>
          <div class="row">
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
        </div>
      ))}
    </div>
  );
}

interface ShellProps {
  readonly editor: Editor;
  readonly features: readonly Feature[];
  readonly commands: () => readonly Command[];
  /** The element that the display draws in. */
  readonly map: HTMLElement;
}

function DialogStack({ editor }: { readonly editor: Editor }): VNode {
  const dialogs = editor.dialogs.shown.value;
  // Passing news from before the dialog would only make it jump when it goes.
  const [earlier] = useState(() =>
    editor.notices.shown.peek().filter(({ sticky, kind }) => !sticky && kind !== 'error'),
  );
  const notices = <NoticeList notices={editor.notices} leftOut={earlier} />;
  return (
    <>
      {dialogs.map((dialog) => (
        <OverDialog.Provider key={dialog.close} value={dialog === dialogs.at(-1) && notices}>
          {dialog.view(dialog.close)}
        </OverDialog.Provider>
      ))}
    </>
  );
}

export function Shell({ editor, features, commands, map }: ShellProps): VNode {
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => stage.current?.append(map), [map]);
  return (
    <div class="shell">
      <TopBar editor={editor} features={features} commands={commands} />
      <ToolBar editor={editor} commands={commands} />
      <main class="stage">
        <div ref={stage} class="map-slot" />
        {features.map(({ Layer }, index) => Layer && <Layer key={index} />)}
        {!editor.dialogs.isAnyShown && <NoticeList notices={editor.notices} />}
      </main>
      {features.map(({ Strip }, index) => Strip && <Strip key={index} />)}
      <SidePanel editor={editor} tabs={features.flatMap((feature) => feature.tabs ?? [])} />
      {editor.dialogs.isAnyShown && <DialogStack editor={editor} />}
    </div>
  );
}
