import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import {
  compareReports,
  DEFAULT_RECIPE,
  type Experiment,
  type HotSpots,
  type LabComparison,
  type LabReport,
  readLabReport,
  type SweepKind,
} from '../../analysis/index.ts';
import { rulesetsOf } from '../../rules/index.ts';
import { checkFileSize } from '../../scene/index.ts';
import type { Editor } from '../core/index.ts';
import { inWorker } from '../core/jobs/run.tsx';
import { titleOf } from '../files/file-names.ts';

/** The Benchmark tab's choices and results, which last while other tabs are in front. */
export class Lab {
  readonly subject = signal<'own' | 'generated'>('own');
  readonly recipe = signal(DEFAULT_RECIPE);
  readonly sweep = signal<SweepKind | 'none'>('none');
  readonly seed = signal(1);
  /** From 0 to 1 while a run is under way. */
  readonly progress = signal<number | null>(null);
  readonly report = signal<LabReport | null>(null);
  readonly previous = signal<LabReport | null>(null);
  readonly comparison = signal<LabComparison | null>(null);
  readonly hotSpots = signal<HotSpots | null>(null);
  readonly showHotSpots = signal(true);
  readonly #editor: Editor;
  #stop = new AbortController();

  constructor(editor: Editor) {
    this.#editor = editor;
    // Hot spots are places on one map.
    editor.onChange(({ part }) => {
      // An undo, or another scene, may take away the ruleset that was chosen.
      const { settings } = editor.scene;
      const recipe = this.recipe.peek();
      if (recipe.rules !== DEFAULT_RECIPE.rules && !rulesetsOf(settings).some(({ id }) => id === recipe.rules)) {
        this.recipe.value = { ...recipe, rules: settings.rules };
      }
      if (part !== 'everything') return;
      this.hotSpots.value = null;
      if (this.subject.peek() === 'own') this.cancel();
    });
  }

  async run(): Promise<void> {
    this.cancel();
    this.#stop = new AbortController();
    const stop = this.#stop.signal;
    this.progress.value = 0;
    const onProgress = proxy((share: number) => {
      if (!stop.aborted) this.progress.value = share;
    });
    try {
      const { report, hotSpots } = await inWorker((jobs) => jobs.runBenchmark(this.#experiment(), onProgress), stop);
      this.previous.value = this.report.peek();
      this.comparison.value = null;
      this.report.value = report;
      this.hotSpots.value = hotSpots;
    } catch (error) {
      if (!stop.aborted) this.#editor.notices.report(error);
    }
    if (!stop.aborted) this.cancel();
  }

  cancel(): void {
    this.#stop.abort();
    this.progress.value = null;
  }

  /** Compares the result with an earlier one. */
  async compareWith(earlier: LabReport | File): Promise<void> {
    try {
      if (earlier instanceof File) checkFileSize(earlier.size);
      const before = earlier instanceof File ? readLabReport(new Uint8Array(await earlier.arrayBuffer())) : earlier;
      const after = this.report.peek();
      if (after) this.comparison.value = compareReports(before, after);
    } catch (error) {
      this.#editor.notices.report(error);
    }
  }

  #experiment(): Experiment {
    const [seed, over, { scene }] = [this.seed.peek(), this.sweep.peek(), this.#editor];
    if (this.subject.peek() === 'own')
      return { seed, name: titleOf(scene.settings), scene: { ...scene, picture: null } };
    const [chosen, { packs }] = [this.recipe.peek(), scene.settings];
    const recipe = packs?.some(({ id }) => id === chosen.rules) ? { ...chosen, packs } : chosen;
    return { seed, recipe, sweep: over === 'none' ? undefined : { over } };
  }
}
