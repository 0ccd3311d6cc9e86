export { LightCrew, type Threads } from './crew.ts';
export { planLight } from './estimate.ts';
export { lightHelper } from './helper.ts';
