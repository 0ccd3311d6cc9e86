export * from './chart.ts';
export * from './compare.ts';
export * from './csv.ts';
export * from './figures.ts';
export * from './hot-spots.ts';
export * from './lab.ts';
export { type LabReport, readLabReport, type SweepKind, writeLabJson } from './report.ts';
export { DEFAULT_RECIPE, RECIPE_RANGES, type Recipe } from './test-map.ts';
