import { signal } from '@preact/signals';
import { writeCampaign, writeScene } from '../../../formats/index.ts';
import { type CampaignData, type CampaignMap, LIMITS, nameOfCampaign, type Picture } from '../../../scene/index.ts';
import type { Editor } from '../../core/index.ts';
import { fileNameOf, stemOf, titleOfCampaign } from '../file-names.ts';
import { download, pickDestination, writeTo } from './deliver.ts';

const EXTENSION = '.torchlit.json';
const TOO_LARGE = `Torchlit opens no file over ${LIMITS.fileBytes / 2 ** 20} MiB`;

function fileOf(campaign: CampaignData): Uint8Array {
  const [{ scene }] = campaign.maps;
  // A scene file has room for one name.
  const hasTwoNames = (scene.settings.name ?? nameOfCampaign(campaign)) !== nameOfCampaign(campaign);
  if (campaign.maps.length > 1 || hasTwoNames) return writeCampaign(campaign);
  return writeScene({ ...scene, settings: { ...scene.settings, name: nameOfCampaign(campaign) } });
}

const nameOf = (campaign: CampaignData): string => stemOf(titleOfCampaign(campaign)) + EXTENSION;

/** Saves the open campaign as a file. It needs neither the display nor a worker. */
export class SceneFile {
  /** Whether a file holds the open scene as it is now. */
  readonly isCurrent = signal(false);
  readonly #editor: Editor;
  readonly #destinations = new WeakMap<CampaignData, FileSystemFileHandle>();
  #changes = 0;

  constructor(editor: Editor) {
    this.#editor = editor;
    const outdate = (): void => {
      this.#changes++;
      this.isCurrent.value = false;
    };
    editor.onEdit(outdate);
    editor.key.subscribe(outdate);
  }

  /** To where this scene was saved last, if it was. */
  save(): Promise<void> {
    const { campaign } = this.#editor;
    const destination = this.#destinations.get(campaign);
    return destination ? this.#write(campaign, destination) : this.saveAs();
  }

  async saveAs(): Promise<void> {
    const { campaign } = this.#editor;
    const destination = await pickDestination(nameOf(campaign));
    if (destination === 'download') this.download();
    else if (destination !== 'cancelled') await this.#write(campaign, destination);
  }

  download(): void {
    const { campaign, notices } = this.#editor;
    const name = nameOf(campaign);
    const bytes = this.#bytesOf(campaign);
    if (!bytes) return;
    download(name, bytes);
    this.isCurrent.value = true;
    notices.show(`Downloaded ${name}.`);
  }

  /** No file is made that could not be opened again. Pictures that are too much are downloaded beside it, the largest first. */
  #bytesOf({ name, maps }: CampaignData): Uint8Array | null {
    const warn = (text: string): unknown => this.#editor.notices.show(text, { kind: 'error', sticky: true });
    const sizeOf = ({ scene }: CampaignMap): number => Math.ceil(((scene.picture?.bytes.length ?? 0) * 4) / 3);
    const pictureName = ({ id, scene }: CampaignMap): string =>
      fileNameOf(scene, `${maps.length > 1 ? `-${stemOf(id)}` : ''}.${scene.picture?.type}`);
    const without = (apart: readonly CampaignMap[]): Uint8Array => {
      const bare = (map: CampaignMap): CampaignMap => {
        const { picture, settings } = map.scene;
        if (!picture || !apart.includes(map)) return map;
        const wantedPicture = { path: pictureName(map), rect: picture.rect };
        return { ...map, scene: { ...map.scene, settings: { ...settings, wantedPicture }, picture: null } };
      };
      return fileOf({ name, maps: maps.map(bare) });
    };
    const apart = maps.filter(({ scene }) => scene.picture).sort((a, b) => sizeOf(b) - sizeOf(a));
    const bare = without(apart);
    if (bare.length > LIMITS.fileBytes) {
      warn(`${TOO_LARGE}, so this scene was not saved as one. Remove some of it, and save once more.`);
      return null;
    }
    if (apart.length === 0) return bare;
    for (let room = LIMITS.fileBytes - bare.length; apart.length > 0 && sizeOf(apart[apart.length - 1]) <= room; ) {
      room -= sizeOf(apart.pop() as CampaignMap);
    }
    for (const map of apart) download(pictureName(map), (map.scene.picture as Picture).bytes);
    const names = apart.map(pictureName).join(', ');
    if (apart.length === 1)
      warn(`${TOO_LARGE}, so the picture is downloaded apart, as ${names}. Open the two together.`);
    if (apart.length > 1) warn(`${TOO_LARGE}, so these pictures are downloaded apart: ${names}. Open all together.`);
    return without(apart);
  }

  async #write(campaign: CampaignData, destination: FileSystemFileHandle): Promise<void> {
    const { notices } = this.#editor;
    const changes = this.#changes;
    const bytes = this.#bytesOf(campaign);
    if (!bytes) return;
    try {
      await writeTo(destination, bytes);
    } catch {
      this.#destinations.delete(campaign);
      const action = { label: 'Download', run: () => this.download() };
      notices.show(`${destination.name} could not be written.`, { kind: 'error', sticky: true, action });
      return;
    }
    this.#destinations.set(campaign, destination);
    this.isCurrent.value = changes === this.#changes;
    notices.show(`Saved ${destination.name}.`);
  }
}
