import {
  type Experiment,
  findHotSpots,
  type HotSpots,
  type LabReport,
  type OnProgress,
  runLab,
} from '../../analysis/index.ts';

export interface LabOutcome {
  readonly report: LabReport;
  /** Only for the user's own map, on which they can be shown. */
  readonly hotSpots: HotSpots | null;
}

/** Of the progress bar. Counting the hot spots has the rest. */
const TIMING_SHARE = 0.9;

/** Most browsers name those that they descend from too, so the order matters. */
const BROWSERS = ['Edg', 'OPR', 'Firefox', 'Chrome', 'Safari'];

function machine(): LabReport['machine'] {
  const { userAgent, platform, hardwareConcurrency } = navigator;
  const named = BROWSERS.flatMap((name) => new RegExp(`${name}/\\d+`).exec(userAgent)?.[0] ?? []);
  return { runtime: named[0]?.replace('/', ' ') ?? userAgent, system: platform, cores: hardwareConcurrency };
}

export async function runBenchmark(experiment: Experiment, onProgress: OnProgress): Promise<LabOutcome> {
  const host = { machine: machine(), now: () => performance.now() };
  const report = await runLab(experiment, host, (share) => onProgress(share * TIMING_SHARE));
  if (!('scene' in experiment)) return { report, hotSpots: null };
  const counting: OnProgress = (share) => onProgress(TIMING_SHARE + share * (1 - TIMING_SHARE));
  return { report, hotSpots: findHotSpots(experiment.scene, counting) };
}
