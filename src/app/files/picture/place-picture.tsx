import { newScene } from '../../../rules/index.ts';
import { type Edit, quote, type Scene, type WantedPicture } from '../../../scene/index.ts';
import { Button, Dialog } from '../../../ui/index.ts';
import { type Editor, ownMap } from '../../core/index.ts';
import { withProgress } from '../../core/jobs/run.tsx';
import { gridOfPicture } from '../../trace/find-grid.ts';
import { showStep } from '../../trace/guide.ts';
import { lastPartOf, nameOfFile } from '../file-names.ts';
import type { PictureFile } from '../jobs.ts';
import type { Workspace } from '../workspace.tsx';
import { AlignDialog } from './align-dialog.tsx';
import { alignmentEdit, firstGuess, layoutOf, type Squares, squaresOfGrid, squaresOfRect } from './alignment.ts';

type Choice = readonly [label: string, take: (squares: Squares, carries: boolean) => unknown];

async function align(
  editor: Editor,
  picture: PictureFile,
  initial: Squares,
  choices: Choice[],
  { origin, showsWalls = true }: { readonly origin?: string; readonly showsWalls?: boolean } = {},
): Promise<boolean> {
  await ownMap(editor, 'Aligning a picture');
  const chosen = await editor.dialogs.ask<() => unknown>((answer, close) => (
    <AlignDialog
      scene={editor.scene}
      showsWalls={showsWalls}
      picture={picture}
      initial={initial}
      origin={origin}
      findGrid={() =>
        gridOfPicture(editor, picture, editor.scene.settings.name ?? '').catch((error) => editor.notices.report(error))
      }
      choices={choices.map(([label, take]) => ({ label, take: (...how) => answer(() => take(...how)) }))}
      close={close}
    />
  ));
  await chosen?.();
  return chosen !== null;
}

function applyAndShow(editor: Editor, edit: Edit): void {
  if (editor.edit(edit)) editor.display.camera.fit();
}

/**
 * Has the user align a picture, and put it under the open scene or a new one, or add it to the campaign as a map.
 * Gives false if they back out.
 */
export async function placePicture(
  workspace: Workspace,
  picture: PictureFile,
  name: string,
  isAdded = false,
): Promise<boolean> {
  const { editor } = workspace;
  const found = await gridOfPicture(editor, picture, name);
  if (!found) return false;
  const { scene } = editor;
  const intoThis: Choice = [
    'Use in this scene',
    (squares) => applyAndShow(editor, alignmentEdit(scene, picture, squares)),
  ];
  const mapOf = (squares: Squares): Scene => {
    const { rect, width, height } = layoutOf(picture, squares);
    const { rules, packs } = scene.settings;
    const fresh = newScene({ name, rules, ...(packs && { packs }), grid: { width, height } });
    return { ...fresh, picture: { type: picture.type, bytes: picture.bytes, rect } };
  };
  const intoNew: Choice = ['Start a new scene', (squares) => workspace.openNew(mapOf(squares))];
  const intoCampaign: Choice = ['Add the map', (squares) => workspace.add(mapOf(squares))];
  const isBlank = !scene.picture && scene.walls.length === 0 && !scene.terrain.includes(1 - scene.terrain[0]);
  const initial = found.grid ? squaresOfGrid(found.grid) : firstGuess(picture);
  const origin = found.grid ? found.message : `${found.message} This one is a guess.`;
  const intoOther = editor.campaign.maps.length > 1 ? [intoNew, intoCampaign] : [intoNew];
  const choices = isAdded ? [intoCampaign] : isBlank ? [...intoOther, intoThis] : [intoThis, ...intoOther];
  const isPlaced = await align(editor, picture, initial, choices, { origin, showsWalls: !isAdded });
  const isBare = editor.scene.picture?.bytes === picture.bytes && editor.scene.walls.length === 0;
  if (isBare && !editor.display.viewer.peek()) showStep(editor, 'walls');
  return isPlaced;
}

export async function realignPicture(editor: Editor): Promise<void> {
  const { scene } = editor;
  if (!scene.picture) return;
  const { type, bytes, rect } = scene.picture;
  const read = await withProgress(editor, 'Reading the picture', (jobs) => jobs.pictureSize(bytes));
  if (!read || editor.scene !== scene) return;
  // The scene's own bytes, which storage holds already.
  const picture = { ...read, type, bytes };
  const apply = (squares: Squares, carries: boolean): void =>
    applyAndShow(editor, alignmentEdit(scene, picture, squares, carries));
  await align(editor, picture, squaresOfRect(picture, rect), [['Align', apply]]);
}

// A scene that came without its picture knows where that belongs.

/** Whatever its ending, as pictures are often converted. */
export const hasWantedName = ({ path }: WantedPicture, fileName: string): boolean =>
  path !== '' && nameOfFile(lastPartOf(path)).toLowerCase() === nameOfFile(fileName).toLowerCase();

export function askAboutMisfit(
  editor: Editor,
  { path }: WantedPicture,
  fileName: string,
): Promise<'align' | 'stretch' | 'add' | null> {
  return editor.dialogs.ask((answer, close) => (
    <Dialog
      title="Is this the scene's picture?"
      onClose={close}
      actions={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button onClick={() => answer('add')}>No, add it as a map…</Button>
          <Button onClick={() => answer('stretch')}>Stretch it over the map</Button>
          <Button variant="primary" autofocus onClick={() => answer('align')}>
            Align it by hand…
          </Button>
        </>
      }
    >
      <p>
        {quote(fileName)} has neither the name nor the shape of {path ? quote(lastPartOf(path)) : 'the picture'}, which
        this scene is waiting for.
      </p>
    </Dialog>
  ));
}
