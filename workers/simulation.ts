import '../src/app/zod-config.ts';
import { expose } from 'comlink';
import { SimulationService } from '../src/app/display/worker/service.ts';

expose(new SimulationService());
