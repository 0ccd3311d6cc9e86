// The entry point of a thread that helps to light a large map.
import { parentPort } from 'node:worker_threads';
import { lightHelper } from '../analysis/index.ts';

parentPort?.on(
  'message',
  lightHelper((report, transfer) => parentPort?.postMessage(report, transfer)),
);
