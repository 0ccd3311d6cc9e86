export { InputError, LIMITS, type Scene } from './scene/index.ts';
