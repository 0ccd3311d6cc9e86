import '../src/app/zod-config.ts';
import { expose } from 'comlink';
import { JOBS } from '../src/app/designer/work/jobs.ts';

expose(JOBS);
