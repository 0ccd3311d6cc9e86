import './files.css';
import { FileInput } from 'lucide-preact';
import { type Command, type Editor, type Feature, isEnabled, type Page, type PanelTab } from '../core/index.ts';
import { openingCommands, pictureCommands, savingCommands } from './commands.tsx';
import { DropTarget } from './open/drop-target.tsx';
import { Opener, REPORT_TAB } from './open/opener.tsx';
import { ImportReport } from './open/report.tsx';
import { safeguard } from './safeguards.ts';
import { SceneBar } from './scene-bar.tsx';
import { startUp } from './start-up.ts';
import { Workspace } from './workspace.tsx';

/** Gets scenes into the page and out of it, and keeps them in the browser in between. */
export function files(editor: Editor, page: Page): Feature {
  const workspace = new Workspace(editor);
  const opener = new Opener(workspace);
  const report = (error: unknown): void => editor.notices.report(error);
  const opening = openingCommands(workspace, opener);
  const picture = pictureCommands(workspace, opener);
  safeguard(workspace);
  const started = startUp(workspace, opener).catch(report);

  const hasScene = (): boolean => workspace.autosave.value !== null;
  const take = (incoming: File[]): void => {
    editor.dialogs.closeAll();
    started.then(() => opener.take(incoming)).catch(report);
  };
  const reportTab: PanelTab = {
    id: REPORT_TAB,
    label: 'Import',
    secret: true,
    occasional: true,
    givesWay: true,
    icon: FileInput,
    View: () => (
      <ImportReport
        editor={editor}
        opener={opener}
        choosePicture={() => editor.run(picture.choose)}
        autolight={() => editor.run(page.commands().find(({ id }) => id === 'autolight') as Command)}
      />
    ),
  };
  const showReport: Command = {
    id: 'import-report',
    label: 'Show the import report',
    icon: FileInput,
    menu: ['File', 0],
    enabled: () => editor.scene.settings.importReport !== undefined,
    run: () => opener.showReport(),
  };
  return {
    commands: [...Object.values(opening), showReport, ...savingCommands(workspace), ...Object.values(picture)].map(
      (command): Command => ({ ...command, enabled: () => hasScene() && isEnabled(command) }),
    ),
    get tabs() {
      return opener.isReportShown.value ? [reportTab] : [];
    },
    TopBarStart: () => (
      <SceneBar
        workspace={workspace}
        showLibrary={() => editor.run(opening.library)}
        showExamples={() => editor.run(opening.examples)}
      />
    ),
    Layer: () => (
      <>
        {!hasScene() && (
          <p class="files-cover muted" aria-busy="true">
            Opening…
          </p>
        )}
        <DropTarget take={take} />
      </>
    ),
  };
}
