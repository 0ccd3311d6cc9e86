import '../src/app/zod-config.ts';
import { expose } from 'comlink';
import { JOBS } from '../src/app/files/worker/jobs.ts';

expose(JOBS);
