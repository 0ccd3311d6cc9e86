import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Command, Editor, Feature } from '../editor/index.ts';
import { OverDialog } from '../ui/index.ts';
import { NoticeList } from './notice-list.tsx';
import { SidePanel } from './side-panel.tsx';
import { ToolBar } from './tool-bar.tsx';
import { TopBar } from './top-bar.tsx';
import './shell.css';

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
      <SidePanel editor={editor} tabs={features.flatMap((feature) => feature.tabs ?? [])} />
      {editor.dialogs.isAnyShown && <DialogStack editor={editor} />}
    </div>
  );
}
