export * from './clock.ts';
export * from './results.ts';
export * from './simulation.ts';
