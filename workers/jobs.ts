import '../src/app/zod-config.ts';
import { expose } from 'comlink';
import { JOBS } from '../src/app/jobs/jobs.ts';

expose(JOBS);
