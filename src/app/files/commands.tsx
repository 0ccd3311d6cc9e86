import { proxy } from 'comlink';
import {
  BookOpen,
  ClipboardType,
  FileOutput,
  FilePlus,
  FolderOpen,
  Grid2x2Check,
  Image,
  ImageMinus,
  ImagePlus,
  Layers,
  LibraryBig,
  Save,
  Printer,
  Table,
} from 'lucide-preact';
import type { Scene } from '../../scene/index.ts';
import { Button, chooseFiles, PICTURE_TYPES } from '../../ui/index.ts';
import { type Command, type Editor, ownMap } from '../core/index.ts';
import { withProgress } from '../core/jobs/run.tsx';
import { LibraryDialog } from './library/library-dialog.tsx';
import { Thumbnails } from './library/thumbnails.ts';
import { pastedMap, TextMapDialog } from './open/drop-target.tsx';
import { ExamplesDialog } from './open/examples.tsx';
import { type MapOrder, NewDialog } from './open/new-dialog.tsx';
import type { Opener } from './open/opener.tsx';
import { realignPicture } from './picture/place-picture.tsx';
import { hasFilePicker } from './save/deliver.ts';
import { CellMapExport, HandoutExport, TabletopExport, ViewExport } from './save/export-dialogs.tsx';
import type { Workspace } from './workspace.tsx';

/** Null if the user cancels it. */
async function generate(editor: Editor, { style, name, ...options }: MapOrder): Promise<Scene | null> {
  const scene = await withProgress(editor, `Generating a ${style}`, (jobs, report) =>
    jobs.generate(style, options, proxy(report)),
  );
  return scene && name ? { ...scene, settings: { ...scene.settings, name } } : scene;
}

/** Null if the user backs out. */
async function newScene(editor: Editor, title?: string): Promise<Scene | null> {
  const wish = await editor.dialogs.ask<Scene | MapOrder>((answer, close) => (
    <NewDialog title={title} settings={editor.scene.settings} create={answer} close={close} />
  ));
  return wish && 'style' in wish ? generate(editor, wish) : wish;
}

export function openingCommands(
  workspace: Workspace,
  opener: Opener,
): Record<'fresh' | 'open' | 'library' | 'examples' | 'text' | 'addNew' | 'addFiles', Command> {
  const { editor } = workspace;
  const thumbnails = new Thumbnails(workspace);
  const menu = ['File', 0] as const;
  const fresh: Command = {
    id: 'new-scene',
    label: 'New scene…',
    keywords: 'generate random dungeon cave forest blank map',
    icon: FilePlus,
    menu,
    async run() {
      const scene = await newScene(editor);
      if (scene) await workspace.openNew(scene);
    },
  };
  const open: Command = {
    id: 'open-file',
    label: 'Open…',
    keywords: 'import load file Foundry Universal VTT Dungeondraft Dungeon Alchemist donjon Tiled',
    icon: FolderOpen,
    keys: ['Mod+O'],
    menu,
    run: async () => opener.take(await chooseFiles({ multiple: true })),
  };
  const showLibrary = (): unknown =>
    editor.dialogs.show((close) => {
      const actions = [open, fresh].map((command) => (
        <Button
          key={command.id}
          icon={command.icon}
          onClick={() => {
            close();
            void editor.run(command);
          }}
        >
          {command.label}
        </Button>
      ));
      return <LibraryDialog workspace={workspace} thumbnails={thumbnails} actions={actions} close={close} />;
    });
  return {
    fresh,
    open,
    library: {
      id: 'library',
      label: 'Your scenes…',
      keywords: 'library campaigns recent',
      icon: LibraryBig,
      menu,
      run: showLibrary,
    },
    examples: {
      id: 'examples',
      label: 'Examples…',
      icon: BookOpen,
      menu,
      run: () => editor.dialogs.show((close) => <ExamplesDialog workspace={workspace} close={close} />),
    },
    addNew: {
      id: 'add-new-map',
      label: 'Add a new map…',
      keywords: 'generate campaign level floor',
      icon: Layers,
      menu: ['Scene', 0],
      async run() {
        await ownMap(editor, 'Adding a map');
        const scene = await newScene(editor, 'Add a map');
        if (!scene) return;
        // A generated map comes with a party to try it out.
        const isKept = (id: string | undefined): boolean => !scene.creatures.some((one) => one.player && one.id === id);
        const [creatures, lights] = [
          scene.creatures.filter(({ id }) => isKept(id)),
          scene.lights.filter(({ carriedBy }) => isKept(carriedBy)),
        ];
        workspace.add(editor.campaign.creatures.some(({ player }) => player) ? { ...scene, creatures, lights } : scene);
      },
    },
    addFiles: {
      id: 'add-map-files',
      label: 'Add maps from files…',
      keywords: 'import campaign level floor',
      icon: FolderOpen,
      menu: ['Scene', 0],
      async run() {
        await ownMap(editor, 'Adding a map');
        await opener.take(await chooseFiles({ multiple: true }), 'add');
      },
    },
    text: {
      id: 'paste-text-map',
      label: 'Paste a text map…',
      icon: ClipboardType,
      menu,
      run: () =>
        editor.dialogs.show((close) => (
          <TextMapDialog open={(text) => opener.openMap(pastedMap(text))} close={close} />
        )),
    },
  };
}

export function savingCommands({ editor, file }: Workspace): Command[] {
  const menu = ['File', 1] as const;
  const exports = [
    {
      id: 'export-tabletop',
      label: 'Export for a virtual tabletop…',
      keywords: 'Foundry Universal VTT',
      icon: FileOutput,
      View: TabletopExport,
    },
    {
      id: 'export-view',
      label: 'Export the view as a picture…',
      keywords: 'image PNG screenshot',
      icon: Image,
      View: ViewExport,
    },
    {
      id: 'export-handout',
      label: 'Export a map for players or print…',
      keywords: 'image PNG handout',
      icon: Printer,
      View: HandoutExport,
    },
    { id: 'export-map', label: 'Export a light or sight map…', keywords: 'CSV PNG', icon: Table, View: CellMapExport },
  ];
  const saveAs = { id: 'save-as', label: 'Save as…', keys: ['Mod+Shift+S'], menu, run: () => file.saveAs() };
  return [
    {
      id: 'save',
      label: 'Save',
      keywords: 'download backup',
      icon: Save,
      keys: ['Mod+S'],
      menu,
      run: () => file.save(),
    },
    ...(hasFilePicker() ? [saveAs] : []),
    ...exports.map(
      ({ View, ...command }): Command => ({
        ...command,
        menu: ['File', 2],
        run: async () => {
          if (View !== ViewExport) await ownMap(editor, 'This export');
          editor.dialogs.show((close) => <View editor={editor} close={close} />);
        },
      }),
    ),
  ];
}

export function pictureCommands(
  { editor }: Workspace,
  opener: Opener,
): Record<'choose' | 'realign' | 'remove', Command> {
  const menu = ['Scene', 5] as const;
  const enabled = (): boolean => editor.scene.picture !== null;
  return {
    choose: {
      id: 'choose-picture',
      label: 'Choose a map picture…',
      keywords: 'image background',
      icon: ImagePlus,
      menu,
      async run() {
        const [file] = await chooseFiles({ accept: PICTURE_TYPES });
        if (file) await opener.takePicture(file);
      },
    },
    realign: {
      id: 'align-picture',
      label: 'Align the picture…',
      icon: Grid2x2Check,
      menu,
      enabled,
      run: () => realignPicture(editor),
    },
    remove: {
      id: 'remove-picture',
      label: 'Remove the picture',
      icon: ImageMinus,
      menu,
      enabled,
      run: () => editor.edit({ type: 'picture', picture: null }),
    },
  };
}
