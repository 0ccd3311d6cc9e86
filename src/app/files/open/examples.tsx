import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { parseCampaign } from '../../../formats/index.ts';
import { rulesOf } from '../../../rules/index.ts';
import { Dialog } from '../../../ui/index.ts';
import { lastPartOf, nameOfFile, titleOfCampaign } from '../file-names.ts';
import type { Entry } from '../storage/database.ts';
import { Thumbnail } from '../thumbnail.tsx';
import { useLoaded } from '../use-loaded.ts';
import type { Workspace } from '../workspace.tsx';

export const STARTER = 'starter';

const PREVIEW_PIXELS = 480;

const FILES = import.meta.glob('../../../../assets/{examples,campaigns}/*.torchlit.json', {
  eager: true,
  import: 'default',
});
const EXAMPLES = new Map(Object.entries(FILES).map(([path, json]) => [nameOfFile(lastPartOf(path)), json]));

/** An example that was opened before and never changed is used again, so that looking around fills no library. */
export async function openExample(workspace: Workspace, name: string): Promise<void> {
  const origin = `example:${name}`;
  await workspace.autosave.peek()?.flush();
  const entries = await workspace.store.list().catch((): Entry[] => []);
  const untouched = entries.find((entry) => entry.origin === origin && entry.revision === 0 && !entry.deleted);
  const before = workspace.autosave.peek();
  if (untouched && !before?.hasFailed && (await workspace.openStored(untouched.id))) return;
  await workspace.openNew(parseCampaign(EXAMPLES.get(name)), origin);
}

interface ExamplesProps {
  readonly workspace: Workspace;
  readonly close: () => void;
}

export function ExamplesDialog({ workspace, close }: ExamplesProps): VNode {
  const examples = [...EXAMPLES]
    .map(([name, json]) => ({ name, campaign: parseCampaign(json) }))
    .map((example) => ({ ...example, scene: example.campaign.maps[0].scene }))
    .sort((a, b) => Number(b.name === STARTER) - Number(a.name === STARTER));
  const [previews, setPreviews] = useState<readonly Blob[]>([]);
  // One after another, so that the first shows soon, and none is drawn once the dialog has gone.
  useLoaded(async (stop) => {
    for (const { scene } of examples) {
      const pixelsPerCell = Math.ceil(PREVIEW_PIXELS / scene.settings.grid.width);
      const preview = await workspace.editor.display.pictureOf(scene, { pixelsPerCell, grid: false, marks: 'public' });
      if (stop.aborted) return;
      setPreviews((earlier) => [...earlier, preview]);
    }
  }, []);
  const open = (name: string): void => {
    close();
    openExample(workspace, name).catch((error) => workspace.editor.notices.report(error));
  };
  return (
    <Dialog title="Examples" wide onClose={close}>
      <p class="muted">
        One for each rule system, and a campaign. Each opens by itself, and yours stays in the library.
      </p>
      <ul class="scene-grid">
        {examples.map(({ name, campaign, scene: { settings } }, index) => (
          <li key={name} class="scene-card">
            <button type="button" class="scene-open" onClick={() => open(name)}>
              <Thumbnail file={previews.at(index)} />
              <strong>{titleOfCampaign(campaign)}</strong>
              <span class="muted">{rulesOf(settings).name}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
