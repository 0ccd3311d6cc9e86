import { type ReadonlySignal, signal } from '@preact/signals';
import { proxy, type Remote, wrap } from 'comlink';
import type { OnProgress } from '../../../analysis/index.ts';
import { batch, type Edit, flattened, InputError, type Scene } from '../../../scene/index.ts';
import type { Ask, QueryName } from './queries.ts';
import type { SimulationService } from './service.ts';

export type Service = Remote<SimulationService>;

interface Call {
  /** Sends it to the worker of the moment. */
  send(): void;
  reject(error: Error): void;
}

/** It gives up after this many failures, each within `FORGIVEN_AFTER` milliseconds of the one before. */
const MOST_FAILURES = 3;
const FORGIVEN_AFTER = 30_000;

/**
 * A worker that owes an answer and says nothing for this long is taken for hung or dead, which a browser does not
 * report. It may only have been slow, so each one that follows it on the same scene is given four times as long.
 */
const FIRST_PATIENCE = 20_000;

const RESTARTING = 'The light calculation stopped, and is starting again. Your scene is safe.';
const HALTED = 'Lighting is stopped. Resume it to get an answer.';
const GIVEN_UP =
  'The light cannot be calculated: its background worker keeps failing. You can still save your scene, then reload the page.';

const startWorker = (): Worker =>
  new Worker(new URL('../../../../workers/simulation.ts', import.meta.url), { type: 'module' });

/** The page's side of the worker. One that fails is replaced from the page's scene, and is asked again what it owed. */
export class SimulationLink {
  readonly ask: Ask;
  readonly #trouble = signal<string | null>(null);
  readonly #unanswered = new Set<Call>();
  readonly #onRestart: () => void;
  readonly #onProgress: OnProgress;
  #scene: Scene | undefined;
  #running: { worker: Worker; service: Service } | undefined;
  #halted = false;
  #failures = 0;
  #lastFailure = -Infinity;
  #patience = FIRST_PATIENCE;
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  /** `onRestart` should demand something, as the trouble lasts until the new worker has met a demand. */
  constructor(onRestart: () => void, onProgress: OnProgress) {
    this.#onProgress = onProgress;
    this.#onRestart = onRestart;
    const query = (name: QueryName, rest: unknown[]): Promise<unknown> =>
      this.#call((service) => service.ask(name, rest), false);
    this.ask = new Proxy({} as Ask, {
      get:
        (_target, name: QueryName) =>
        (...rest: unknown[]) =>
          query(name, rest),
    });
  }

  /** In plain words, or null while the worker works. */
  get trouble(): ReadonlySignal<string | null> {
    return this.#trouble;
  }

  /** The scene must stay the one to which the edits that are sent have been applied. */
  open(scene: Scene): void {
    this.#scene = scene;
    this.#failures = 0;
    this.#patience = FIRST_PATIENCE;
    this.#sendScene();
  }

  send(edit: Edit): void {
    const running = this.#running;
    const edits = flattened(edit).filter(({ type }) => type !== 'remember' && type !== 'picture');
    if (edits.length > 0)
      running?.service.apply(batch(edits)).catch((error: unknown) => this.#fail(running.worker, error));
  }

  /** Ends the lighting of a frame that is no longer wanted. */
  interrupt(): void {
    void this.#running?.service.interrupt();
  }

  /** Ends the worker in the middle of whatever it does. Calls are refused until `open` or `resume` starts another. */
  halt(): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    this.#halted = true;
    this.#refuseUnanswered(new InputError(HALTED));
  }

  resume(): void {
    if (this.#halted) this.#sendScene();
  }

  /** For a call that only a broken worker refuses. It is rejected only if the link halts or gives up. */
  demand<Answer>(call: (service: Service) => Promise<Answer>): Promise<Answer> {
    return this.#call(call, true);
  }

  #call<Answer>(request: (service: Service) => Promise<Answer>, vital: boolean): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const scene = this.#scene;
      const send = (): void => {
        const running = this.#running;
        if (!vital && scene !== this.#scene) {
          this.#unanswered.delete(call);
          return reject(new InputError(RESTARTING));
        }
        if (this.#halted) return reject(new InputError(HALTED));
        if (!running) return reject(new Error(this.#scene ? GIVEN_UP : 'No scene is open.'));
        if (this.#unanswered.size === 0) this.#awaitWord();
        this.#unanswered.add(call);
        request(running.service).then(
          (answer) => {
            this.#unanswered.delete(call);
            if (vital) this.#trouble.value = null;
            resolve(answer);
          },
          (error: Error) => {
            if (vital) return this.#fail(running.worker, error);
            this.#unanswered.delete(call);
            // An error loses its class on the way.
            reject(error.name === 'InputError' ? new InputError(error.message) : error);
          },
        );
      };
      const call: Call = { send, reject };
      send();
    });
  }

  #sendScene(): void {
    this.#halted = false;
    try {
      this.#running ??= this.#start();
    } catch (error) {
      return this.#giveUp(error);
    }
    const { worker, service } = this.#running;
    // The picture and the memory are large, and cast no shadow.
    service
      .open({ ...(this.#scene as Scene), picture: null, memory: undefined })
      .catch((error: unknown) => this.#fail(worker, error));
  }

  #start(): { worker: Worker; service: Service } {
    const worker = startWorker();
    for (const type of ['error', 'messageerror']) worker.addEventListener(type, (event) => this.#fail(worker, event));
    worker.addEventListener('message', () => this.#awaitWord());
    const service = wrap<SimulationService>(worker);
    const onProgress = (share: number): void => {
      this.#awaitWord();
      this.#onProgress(share);
    };
    void service.watch(proxy(onProgress));
    this.#awaitWord();
    return { worker, service };
  }

  /** Starts the count of the worker's silence again. */
  #awaitWord(): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => {
      if (!this.#running || this.#unanswered.size === 0) return;
      this.#patience *= 4;
      this.#fail(this.#running.worker, new Error('The worker does not answer.'));
    }, this.#patience);
  }

  #fail(worker: Worker, cause: unknown): void {
    if (worker !== this.#running?.worker) return;
    worker.terminate();
    this.#running = undefined;
    const now = performance.now();
    this.#failures = now - this.#lastFailure < FORGIVEN_AFTER ? this.#failures + 1 : 1;
    this.#lastFailure = now;
    if (this.#failures >= MOST_FAILURES) return this.#giveUp(cause);
    this.#trouble.value = RESTARTING;
    this.#sendScene();
    for (const call of this.#unanswered) call.send();
    this.#onRestart();
  }

  #giveUp(cause: unknown): void {
    console.error(GIVEN_UP, cause);
    this.#trouble.value = GIVEN_UP;
    this.#refuseUnanswered(new Error(GIVEN_UP));
  }

  #refuseUnanswered(error: Error): void {
    for (const call of this.#unanswered) call.reject(error);
    this.#unanswered.clear();
  }
}
