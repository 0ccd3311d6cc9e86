export * from './results.ts';
export * from './simulation.ts';
