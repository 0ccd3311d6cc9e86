import { signal } from '@preact/signals';
import { z } from 'zod';
import {
  type Author,
  batch,
  type CampaignData,
  campaignOf,
  flattened,
  InputError,
  nameOfCampaign,
  quote,
  type Scene,
} from '../../scene/index.ts';
import { Campaign, withDistinctLights } from '../../simulation/index.ts';
import { Button, Dialog } from '../../ui/index.ts';
import { Kept } from '../../ui/kept.ts';
import type { Editor } from '../core/index.ts';
import { stemOf, titleOf, titleOfCampaign } from './file-names.ts';
import { download } from './save/deliver.ts';
import { SceneFile } from './save/scene-file.ts';
import { Autosave } from './storage/autosave.ts';
import { type Entry, randomId } from './storage/database.ts';
import { salvage } from './storage/records.ts';
import { SceneStore } from './storage/scene-store.ts';

const ANOTHER_TAB: Author = { id: 'tab', name: 'another tab' };

/** The map that the GM last had on screen, where the next evening opens. */
const keptMap = (key: string): Kept<string> => new Kept('localStorage', `map:${key}`, z.string());

/** Which campaign is open, and the way from one to the next, on which no work is lost. */
export class Workspace {
  readonly editor: Editor;
  readonly store = new SceneStore();
  readonly file: SceneFile;
  /** Null until the first scene is open. */
  readonly autosave = signal<Autosave | null>(null);
  #switching: Promise<unknown> = Promise.resolve();

  constructor(editor: Editor) {
    this.editor = editor;
    this.file = new SceneFile(editor);
    editor.onEdit((edit) => this.autosave.peek()?.record(edit));
    editor.onOpen(() => editor.campaign.maps.length > 1 && keptMap(editor.key.peek()).write(editor.map));
    this.store.onChange((id) => id === this.entry?.id && void this.catchUp());
  }

  /** The open scene's place in the library. */
  get entry(): Entry | null {
    return this.autosave.value?.entry.value ?? null;
  }

  /** Whether the open scene has edits that are neither in storage nor in a file. */
  get isAtRisk(): boolean {
    return Boolean(this.autosave.value?.hasUnsavedEdits) && !this.file.isCurrent.value;
  }

  /** Opens a campaign, or a scene as one of one map, as a new one in the library. Gives false if the user would rather stay. */
  openNew(content: Scene | CampaignData, origin?: string): Promise<boolean> {
    const campaign = new Campaign(withDistinctLights(campaignOf(content)));
    return this.#switchTo(async () => new Autosave(this.store, campaign, origin));
  }

  /** Adds maps to the open campaign as one undo step, and shows the first. Gives false if that is refused. */
  add(content: Scene | CampaignData): boolean {
    const { editor } = this;
    const { edit, maps, notes } = editor.campaign.join(content);
    // It would otherwise go by the name of whichever map came first.
    const name = nameOfCampaign(editor.campaign) ?? null;
    if (!editor.edit(batch([edit, { type: 'rename', name }]))) return false;
    editor.showMap(maps[0]);
    if (notes.length > 0) editor.notices.show(notes.join(' '), { sticky: true });
    return true;
  }

  /** The same for a stored scene. If it cannot be read, a notice offers it as a file. */
  openStored(id: string): Promise<boolean> {
    return this.#switchTo(async () => {
      const autosave = await this.#resume(id);
      // Only the library's order depends on this, so full storage must not stop it.
      if (autosave) await this.store.mark(id, { usedAt: Date.now() }).catch(() => {});
      return autosave;
    });
  }

  /** Takes up what another tab has stored of the open scene, as edits that this tab's undo leaves alone. */
  async catchUp(): Promise<void> {
    const current = this.autosave.peek();
    if (!current || (await current.catchUp())) return;
    // This tab has slept through so many edits that they were compacted.
    const next = await this.#resume((this.entry as Entry).id).catch(() => null);
    if (!next || this.autosave.peek() !== current || current.hasUnsavedEdits) return;
    this.editor.dialogs.closeAll();
    this.#show(next);
    this.editor.notices.show('The scene now has the changes made in another tab.');
  }

  async #resume(id: string): Promise<Autosave | null> {
    const records = await this.store.read(id);
    if (!records) throw new InputError('That scene is no longer in the library.');
    try {
      return Autosave.resume(this.store, records);
    } catch (error) {
      const title = titleOf(records.entry);
      const cause = error instanceof InputError ? error.message.replace(/[^.?]$/, '$&.') : 'It is damaged.';
      this.editor.notices.show(`The stored scene ${quote(title)} cannot be read, and is kept as it is. ${cause}`, {
        kind: 'error',
        sticky: true,
        action: { label: 'Download it', run: () => download(`${stemOf(title)}.zip`, salvage(records)) },
      });
      return null;
    }
  }

  #switchTo(prepare: () => Promise<Autosave | null>): Promise<boolean> {
    const switched = this.#switching.then(async () => {
      const current = this.autosave.peek();
      await current?.flush();
      const next = await prepare();
      if (!next) return false;
      // A scene is stored before it is shown, so that a reload finds whatever was on the screen.
      await next.flush();
      while (current?.hasUnsavedEdits && !current.hasFailed) await current.flush();
      if (this.isAtRisk && !(await this.#mayLeave())) {
        next.stop();
        return false;
      }
      this.#show(next);
      return true;
    });
    this.#switching = switched.catch(() => {});
    return switched;
  }

  #show(next: Autosave): void {
    this.autosave.peek()?.stop();
    const { editor } = this;
    const key = next.entry.peek()?.id ?? randomId();
    editor.open(next.campaign, key, keptMap(key).read() ?? undefined);
    next.session = {
      get isBusy() {
        return editor.isMidGesture;
      },
      admit(edit) {
        if (!flattened(edit).some(({ type }) => type === 'resize' || type === 'remove-map'))
          return void editor.history.admit(edit, ANOTHER_TAB);
        // This tab's steps know their places from before it, so undo must go back through it.
        editor.cancel();
        editor.edit(edit);
      },
    };
    this.autosave.value = next;
  }

  async #mayLeave(): Promise<boolean> {
    const choice = await this.editor.dialogs.ask<'download' | 'discard'>((answer, close) => (
      <Dialog
        title="This scene is not saved"
        onClose={close}
        actions={
          <>
            <Button variant="danger" onClick={() => answer('discard')}>
              Discard
            </Button>
            <Button onClick={close}>Cancel</Button>
            <Button variant="primary" autofocus onClick={() => answer('download')}>
              Download and go on
            </Button>
          </>
        }
      >
        <p>
          The browser has not stored your changes to {quote(titleOfCampaign(this.editor.campaign))}. Download the scene
          to keep them.
        </p>
      </Dialog>
    ));
    if (choice === 'download') this.file.download();
    return choice !== null;
  }
}
