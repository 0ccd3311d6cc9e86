import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import { type Level, type Opened, pictureTypeOf } from '../../../formats/index.ts';
import { checkFileSize, InputError, quote } from '../../../scene/index.ts';
import type { Editor } from '../../editor/index.ts';
import { Button, Dialog } from '../../ui/index.ts';
import { lastPartOf, nameOfFile } from '../file-names.ts';
import { placePicture } from '../picture/place-picture.tsx';
import type { PictureFile } from '../../jobs/jobs.ts';
import { withProgress } from '../../jobs/with-progress.tsx';
import type { Workspace } from '../workspace.tsx';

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

/** Checks a file's size before the work reads it, and names the file in any fault. */
async function reading<Result>(file: File, work: () => Promise<Result>): Promise<Result> {
  try {
    checkFileSize(file.size);
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${quote(file.name)} was not opened. ${error.message}`) : error;
  }
}

function askForLevel(editor: Editor, levels: readonly Level[], usual: string | null): Promise<string | null> {
  return editor.dialogs.ask((answer, close) => (
    <Dialog title="Which level?" onClose={close}>
      <p class="muted">A scene holds one level. Open the file again for another.</p>
      {levels.map(({ id, name }) => (
        <Button key={id} autofocus={id === usual} onClick={() => answer(id)}>
          <span class="clipped">{name}</span>
        </Button>
      ))}
    </Dialog>
  ));
}

/** Turns the files that the user hands over into scenes and pictures. */
export class Opener {
  /** What the import of the open scene had to say. */
  readonly report = signal<Opened | null>(null);
  readonly #workspace: Workspace;
  readonly #editor: Editor;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#editor = workspace.editor;
    // In another scene, or after a resize, the report's positions no longer hold.
    this.#editor.onChange(({ part }) => {
      if (part === 'everything') this.report.value = null;
    });
  }

  /** Each map becomes a scene of its own. A picture goes to the map that asks for it, or else the user places it. */
  async take(files: readonly File[]): Promise<void> {
    const kinds = await Promise.all(files.map(isPicture));
    const pictures = files.filter((_, index) => kinds[index]);
    let allOpened = true;
    for (const file of files.filter((_, index) => !kinds[index])) {
      try {
        if (!(await this.openMap(file, pictures))) return;
      } catch (error) {
        this.#editor.notices.report(error);
        allOpened = false;
      }
    }
    if (!allOpened || pictures.length === 0) return;
    if (pictures.length > 1) this.#editor.notices.show(`A scene has one picture, so only ${pictures[0].name} is used.`);
    await this.takePicture(pictures[0]);
  }

  /** Takes the picture that the map asks for out of `pictures`. Gives false if the user backs out. */
  async openMap(file: File, pictures: File[] = [], origin?: string): Promise<boolean> {
    const opened = await this.#readMap(file);
    if (!opened) return false;
    const { scene, wantedPicture } = opened;
    if (wantedPicture && pictures.length > 0) {
      const wanted = nameOfFile(lastPartOf(wantedPicture.path)).toLowerCase();
      const named = pictures.findIndex(({ name }) => nameOfFile(name).toLowerCase() === wanted);
      const [chosen] = named >= 0 || pictures.length === 1 ? pictures.splice(Math.max(named, 0), 1) : [];
      // The map is still worth having without it, and its report asks again.
      const picture = chosen && (await this.#readPicture(chosen).catch((error) => this.#editor.notices.report(error)));
      if (picture) scene.picture = { type: picture.type, bytes: picture.bytes, rect: wantedPicture.rect };
    }
    if (!(await this.#workspace.openNew(scene, origin))) return false;
    if (opened.format !== 'torchlit') {
      this.report.value = opened;
      this.#editor.panel.show(REPORT_TAB);
    }
    return true;
  }

  async takePicture(file: File): Promise<void> {
    const picture = await this.#readPicture(file);
    if (!picture) return;
    const rect = this.report.peek()?.wantedPicture?.rect;
    if (!rect || this.#editor.scene.picture) return placePicture(this.#workspace, picture, nameOfFile(file.name));
    this.#editor.edit({ type: 'picture', picture: { type: picture.type, bytes: picture.bytes, rect } });
  }

  async #readMap(file: File): Promise<Opened | null> {
    const read = (level?: string): Promise<Opened | null> =>
      reading(file, () =>
        withProgress(this.#editor, `Opening ${file.name}`, (jobs, report) => jobs.open(file, level, proxy(report))),
      );
    const opened = await read();
    if (!opened || opened.levels.length < 2) return opened;
    const level = await askForLevel(this.#editor, opened.levels, opened.level);
    if (level === null) return null;
    return level === opened.level ? opened : read(level);
  }

  #readPicture(file: File): Promise<PictureFile | null> {
    return reading(file, () => withProgress(this.#editor, `Opening ${file.name}`, (jobs) => jobs.picture(file)));
  }
}
