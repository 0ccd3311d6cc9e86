import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import {
  type Guess,
  hasShapeOf,
  isPack,
  type Level,
  type Opened,
  openPack,
  pictureTypeOf,
} from '../../../formats/index.ts';
import { rulesOf, welcoming } from '../../../rules/index.ts';
import {
  batch,
  campaignOf,
  checkFileSize,
  counted,
  type Edit,
  flattened,
  InputError,
  LIMITS,
  quote,
  type Scene,
} from '../../../scene/index.ts';
import { Button, Dialog, SearchList } from '../../../ui/index.ts';
import type { Editor } from '../../core/index.ts';
import { withProgress } from '../../core/jobs/run.tsx';
import { nameOfFile } from '../file-names.ts';
import type { PictureFile } from '../jobs.ts';
import { askAboutMisfit, hasWantedName, placePicture } from '../picture/place-picture.tsx';
import type { Workspace } from '../workspace.tsx';

/** More than these are quicker to search than to read. */
const MOST_BUTTONS = 10;

/** In place of a scene's or a level's id. */
const ALL = '\0all';

/** The guesses of an import, for a copy of its scene whose lights have other ids. */
export function withLightsOf({ lights }: Scene, { scene, guesses }: Opened): Guess[] {
  const ids = new Map(scene.lights.map(({ id }, index) => [id, lights.at(index)?.id]));
  const renamed = (edit: Edit): Edit => ('id' in edit ? { ...edit, id: ids.get(edit.id) ?? edit.id } : edit);
  return guesses.map((guess) => ({ ...guess, edit: batch(flattened(guess.edit).map(renamed)) }));
}

/** Has the user pick one of a pack's scenes or a scene's levels. Gives its id, or null if they back out. */
function chooseMap(
  editor: Editor,
  what: 'scene' | 'level',
  choices: readonly Level[],
  usual: string | null,
  mayTakeAll = true,
): Promise<string | null> {
  return editor.dialogs.ask((answer, close) => (
    <Dialog
      title={`Which ${what}?`}
      onClose={close}
      actions={mayTakeAll && <Button onClick={() => answer(ALL)}>All, as one campaign</Button>}
    >
      {choices.length > MOST_BUTTONS ? (
        <SearchList
          label={`Find a ${what}`}
          entries={choices.map(({ id, name }) => ({ label: name, run: () => answer(id) }))}
        />
      ) : (
        choices.map(({ id, name }) => (
          <Button key={id} autofocus={id === usual} onClick={() => answer(id)}>
            <span class="clipped">{name}</span>
          </Button>
        ))
      )}
    </Dialog>
  ));
}

export const REPORT_TAB = 'import';

const SIGNATURE_BYTES = 16;

/** One that cannot be read is taken for a map, and opening it says what is wrong. */
async function isPicture(file: File): Promise<boolean> {
  const start = await file
    .slice(0, SIGNATURE_BYTES)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  return pictureTypeOf(new Uint8Array(start)) !== null;
}

/** The bytes of a file that is a rule pack. */
async function packIn(file: File): Promise<Uint8Array | null> {
  if (file.size > 2 * LIMITS.packBytes) return null;
  const bytes = new Uint8Array(await file.arrayBuffer().catch(() => new ArrayBuffer(0)));
  return isPack(bytes) ? bytes : null;
}

/** Checks a file's size before the work reads it, and names the file in any fault. */
async function reading<Result>(file: File, work: () => Promise<Result>): Promise<Result> {
  try {
    checkFileSize(file.size);
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${quote(file.name)} was not opened. ${error.message}`) : error;
  }
}

/** Whether a map is opened by itself, or added to the open campaign. */
type OpenMode = 'open' | 'add';

/** Turns the files that the user hands over into scenes and pictures. */
export class Opener {
  readonly isReportShown = signal(false);
  /** The other readings of the open scene's import. The scene itself keeps the report's words. */
  readonly guesses = signal<readonly Guess[]>([]);
  readonly #workspace: Workspace;
  readonly #editor: Editor;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#editor = workspace.editor;
    // In another scene, or after a resize, the guesses' positions no longer hold.
    this.#editor.onChange(({ part }) => {
      if (part !== 'everything') return;
      this.isReportShown.value = false;
      this.guesses.value = [];
    });
  }

  showReport(): void {
    this.isReportShown.value = true;
    this.#editor.panel.show(REPORT_TAB);
  }

  /** A picture goes to the map that asks for it, or else the user places it. */
  async take(files: readonly File[], way: OpenMode = 'open'): Promise<void> {
    const kinds = await Promise.all(files.map(isPicture));
    const pictures = files.filter((_, index) => kinds[index]);
    const packs = await Promise.all(files.map(packIn));
    let allOpened = true;
    for (const file of files.filter((_, index) => !kinds[index] && !packs[index])) {
      try {
        if (!(await this.openMap(file, pictures, undefined, way))) return;
      } catch (error) {
        this.#editor.notices.report(error);
        allOpened = false;
      }
    }
    for (const [index, pack] of packs.entries()) if (pack && allOpened) await this.#takePack(files[index], pack);
    if (!allOpened) return;
    const areAllPictures = pictures.length === files.length;
    const rest = way === 'add' && areAllPictures ? pictures : await this.#handOut(pictures);
    // The first is placed as the user likes, and each of the others becomes a map beside it.
    for (const [index, file] of rest.entries()) {
      if (!(await this.takePicture(file, index > 0 ? 'add' : areAllPictures ? way : 'open'))) return;
    }
  }

  /** Gives each picture to the campaign's map that waits for one of its name. The others are given back. */
  async #handOut(files: readonly File[]): Promise<File[]> {
    const editor = this.#editor;
    const { campaign } = editor;
    const [rest, elsewhere]: [File[], string[]] = [[], []];
    for (const file of files) {
      const waiting = campaign.maps.filter(
        ({ scene: { picture, settings } }) =>
          !picture && settings.wantedPicture && hasWantedName(settings.wantedPicture, file.name),
      );
      if (waiting.length === 0) rest.push(file);
      const read = waiting.length > 0 && (await this.#readPicture(file));
      if (read === null || editor.campaign !== campaign) return [];
      if (!read) continue;
      for (const { id, scene } of waiting) {
        const picture = { type: read.type, bytes: read.bytes, rect: scene.settings.wantedPicture!.rect };
        if (editor.edit({ type: 'picture', picture, map: id }) && id !== editor.map) elsewhere.push(id);
      }
    }
    if (elsewhere.length > 0) editor.notices.show(`Pictures went to ${counted(elsewhere.length, 'other map')}.`);
    return rest;
  }

  /** Takes the picture that the map asks for out of `pictures`. Gives false if the user backs out. */
  async openMap(file: File, pictures: File[] = [], origin?: string, way: OpenMode = 'open'): Promise<boolean> {
    const opened = await this.#readMap(file);
    if (!opened) return false;
    const content = campaignOf(opened.campaign ?? opened.scene);
    for (const { scene } of content.maps) await this.#supplyPicture(scene, pictures, content.maps.length === 1);
    const workspace = this.#workspace;
    if (!(way === 'add' ? workspace.add(content) : await workspace.openNew(content, origin))) return false;
    if (opened.format !== 'torchlit' && opened.format !== 'campaign') {
      // Their edits name items by ids that joining may have changed. Without creatures, the lights keep their order.
      const isShuffled = way === 'add' && opened.scene.creatures.length > 0;
      this.guesses.value = isShuffled ? [] : withLightsOf(this.#editor.scene, opened);
      this.showReport();
    }
    return true;
  }

  /** Gives false if the user backs out. */
  async takePicture(file: File, as: OpenMode = 'open'): Promise<boolean> {
    const editor = this.#editor;
    const picture = await this.#readPicture(file);
    if (!picture) return false;
    const { scene } = editor;
    const wanted = scene.picture || as === 'add' ? undefined : scene.settings.wantedPicture;
    if (wanted) {
      const fits = hasWantedName(wanted, file.name) || hasShapeOf(wanted.rect, picture);
      const way = fits ? 'stretch' : await askAboutMisfit(editor, wanted, file.name);
      if (way === 'stretch' && editor.scene === scene) {
        editor.edit({ type: 'picture', picture: { type: picture.type, bytes: picture.bytes, rect: wanted.rect } });
      }
      if (way === 'add') return placePicture(this.#workspace, picture, nameOfFile(file.name), true);
      if (way !== 'align') return way !== null;
    }
    return placePicture(this.#workspace, picture, nameOfFile(file.name), as === 'add');
  }

  async #takePack(file: File, bytes: Uint8Array): Promise<void> {
    const editor = this.#editor;
    const { settings } = editor.scene;
    const { packs = [] } = settings;
    const set = await reading(file, async () => welcoming(settings, openPack(bytes, packs)));
    if (!editor.edit({ type: 'configure', set })) return;
    const how = set.packs.length > packs.length ? '' : ', in place of its earlier copy';
    editor.notices.show(`The scene now plays by ${rulesOf(editor.scene.settings).name}${how}. Undo takes that back.`);
  }

  /** Gives a scene that is not yet open the picture with the name that it wants, or else one of that shape. */
  async #supplyPicture(scene: Scene, pictures: File[], isAlone: boolean): Promise<void> {
    const wanted = scene.settings.wantedPicture;
    if (!wanted || scene.picture) return;
    const named = pictures.find(({ name }) => hasWantedName(wanted, name));
    // Among several, the shape does not tell which is meant.
    const file = named ?? (isAlone && pictures.length === 1 ? pictures[0] : undefined);
    if (!file) return;
    // The map is still worth having without it, and its report asks again.
    const picture = await this.#readPicture(file).catch((error) => this.#editor.notices.report(error));
    if (picture && !named && !hasShapeOf(wanted.rect, picture)) return;
    pictures.splice(pictures.indexOf(file), 1);
    if (picture) scene.picture = { type: picture.type, bytes: picture.bytes, rect: wanted.rect };
  }

  async #readMap(file: File): Promise<Opened | null> {
    const editor = this.#editor;
    const title = `Opening ${file.name}`;
    const read = (level?: string): Promise<Opened | null> =>
      reading(file, () => withProgress(editor, title, (jobs, report) => jobs.open(file, level, proxy(report))));
    const readWhole = async (): Promise<Opened | null> => {
      const whole = await reading(file, () => withProgress(editor, title, (jobs) => jobs.openWhole(file)));
      return whole?.campaign ? { ...whole, campaign: { ...whole.campaign, name: nameOfFile(file.name) } } : whole;
    };
    // A pack is listed before any of it is opened, so that one broken scene does not bar the others.
    let opened = await reading(file, () =>
      withProgress(editor, title, async (jobs, report) => {
        const scenes = await jobs.packedScenes(file);
        return scenes.length > 1 ? scenes : jobs.open(file, undefined, proxy(report));
      }),
    );
    if (Array.isArray(opened)) {
      const id = await chooseMap(editor, 'scene', opened, opened[0].id);
      if (id === ALL) return readWhole();
      opened = id === null ? null : await read(id);
    }
    if (!opened || opened.levels.length < 2) return opened;
    const level = await chooseMap(editor, 'level', opened.levels, opened.level, opened.maps.length === 1);
    if (level === ALL) return readWhole();
    if (level === null) return null;
    return level === opened.level ? opened : read(`${opened.map}/${level}`);
  }

  #readPicture(file: File): Promise<PictureFile | null> {
    return reading(file, () => withProgress(this.#editor, `Opening ${file.name}`, (jobs) => jobs.picture(file)));
  }
}
