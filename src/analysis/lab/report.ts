// What a run of the lab gives, as it is saved.
import { z } from 'zod';
import { checkShape, InputError, LIMITS, packSchema, plainWord } from '../../scene/index.ts';

export const COLD_STEPS = {
  copy: 'Copy the scene',
  index: 'Index rock and walls',
  prepare: 'Place lights, zones, rooms',
  spread: 'Spread the light',
} as const;
export type ColdStep = keyof typeof COLD_STEPS;

export const EDITS = {
  move: 'Move a light',
  door: 'Swing a door',
  paint: 'Paint a cell',
  step: 'Step and look',
} as const;
export type EditKind = keyof typeof EDITS;

export const SWEEPS = { size: 'Cells a side', lights: 'Lights' } as const;
export type SweepKind = keyof typeof SWEEPS;

export const keysOf = <Key extends string>(names: Record<Key, unknown>): Key[] => Object.keys(names) as Key[];

export const RECIPE_RANGES = {
  size: { min: 8, max: LIMITS.side },
  wallPercent: { min: 0, max: 60 },
  lights: { min: 0, max: LIMITS.lights },
} as const;

const within = ({ min, max }: { min: number; max: number }): z.ZodNumber =>
  z.number().min(min, `must be at least ${min}`).max(max, `must be at most ${max}`);

export const recipeSchema = z.strictObject({
  /** Cells a side. */
  size: within(RECIPE_RANGES.size).int(),
  /** The share of the cells that are rock. */
  wallPercent: within(RECIPE_RANGES.wallPercent),
  lights: within(RECIPE_RANGES.lights).int(),
  rules: z.string().overwrite(plainWord),
  packs: z.array(packSchema).optional(),
});
export type Recipe = z.output<typeof recipeSchema>;

export const REPORT_FORMAT = 'torchlit-bench';

const amount = z.number().nonnegative();

/** Milliseconds over `samples` tries. */
const spreadSchema = z.object({ min: amount, median: amount, p90: amount, max: amount, samples: amount });
export type Spread = z.output<typeof spreadSchema>;

const runSchema = z.object({
  scene: z.object({
    rules: z.string(),
    /** Of a user's pack, whose id its author may never have seen. */
    rulesName: z.string().optional(),
    width: amount,
    height: amount,
    walls: amount,
    lights: amount,
  }),
  cold: spreadSchema,
  stages: z.record(z.enum(keysOf(COLD_STEPS)), spreadSchema),
  /** The first edit also builds the indexes that the later ones use. */
  firstEditMs: amount.nullable(),
  /** Without the kinds for which the scene has nothing, as when it has no light to move. */
  edits: z.partialRecord(z.enum(keysOf(EDITS)), spreadSchema),
  cellsPerSecond: amount,
  lightsPerSecond: amount,
  /** The simulation's terrain, light and sight maps. */
  mapBytes: amount,
  /** All that the simulation holds. A browser does not tell. */
  totalBytes: amount.nullable(),
});
export type LabRun = z.output<typeof runSchema>;

const machineSchema = z.object({ runtime: z.string(), system: z.string(), cores: amount });
export type Machine = z.output<typeof machineSchema>;

const reportSchema = z.object({
  format: z.literal(REPORT_FORMAT),
  version: z.literal(1),
  date: z.string(),
  machine: machineSchema,
  seed: amount,
  name: z.string(),
  /** Null for a user's own map. */
  recipe: recipeSchema.nullable(),
  sweep: z.enum(keysOf(SWEEPS)).nullable(),
  runs: z.array(runSchema).min(1),
});
export type LabReport = z.output<typeof reportSchema>;

/** Where a run stands in its sweep. */
export const sweptValue = (sweep: SweepKind, { scene }: LabRun): number =>
  sweep === 'size' ? scene.width : scene.lights;

export const writeLabJson = (report: LabReport): string => `${JSON.stringify(report, null, 2)}\n`;

function parsed(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

export function readLabReport(bytes: Uint8Array): LabReport {
  const json = parsed(bytes);
  if ((json as Partial<LabReport> | null)?.format !== REPORT_FORMAT) {
    throw new InputError('This is not a benchmark result that Torchlit saved as JSON.');
  }
  return checkShape(reportSchema, json);
}
