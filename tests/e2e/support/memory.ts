import type { CDPSession, Page } from '@playwright/test';

type Send = (method: string) => Promise<{ usedSize: number; backingStorageSize: number }>;

async function heapOf(send: Send) {
  // The first collection only finds the buffers that the second frees.
  for (let pass = 0; pass < 2; pass++) await send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await send('Runtime.getHeapUsage');
  return { heap: usedSize, arrays: backingStorageSize };
}

export async function memoryOfPage(session: CDPSession) {
  const { heap, arrays } = await heapOf((method) => session.send(method as 'Runtime.getHeapUsage'));
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  return { bytes: heap + arrays, nodes, listeners: jsEventListeners };
}

/** Playwright has no session for a worker, so the messages go by way of its page's. */
export async function memoryOfWorker(page: Page, name: string) {
  const session = await page.context().newCDPSession(page);
  const attached = new Promise<string>((resolve) => {
    session.on(
      'Target.attachedToTarget',
      ({ sessionId, targetInfo }) => targetInfo.url.includes(name) && resolve(sessionId),
    );
  });
  await session.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false, flatten: false });
  const sessionId = await attached;
  let onAnswer: (answer) => void;
  session.on('Target.receivedMessageFromTarget', ({ message }) => {
    const { id, result, error } = JSON.parse(message);
    if (error) throw new Error(error.message);
    if (id) onAnswer(result);
  });
  const memory = await heapOf(
    (method) =>
      new Promise((resolve, reject) => {
        onAnswer = resolve;
        session
          .send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) })
          .catch(reject);
      }),
  );
  await session.detach();
  return memory;
}

/** Gives a function that tells how many more WebGL textures and buffers have been made than deleted since this call. */
export async function countGraphics(page: Page) {
  const counts = await page.evaluateHandle(() => {
    const counts = { textures: 0, buffers: 0 };
    const deleted = new WeakSet();
    const { prototype } = WebGL2RenderingContext;
    for (const [kind, name] of Object.entries({ textures: 'Texture', buffers: 'Buffer' })) {
      const [create, remove] = [prototype[`create${name}`], prototype[`delete${name}`]];
      prototype[`create${name}`] = function () {
        counts[kind]++;
        return create.call(this);
      };
      prototype[`delete${name}`] = function (object) {
        if (object && !deleted.has(object)) counts[kind]--;
        if (object) deleted.add(object);
        remove.call(this, object);
      };
    }
    return counts;
  });
  return () => counts.jsonValue();
}
