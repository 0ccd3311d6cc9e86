/** Lets the built page open without a network from now on. Where the browser will not, it simply needs the network. */
export async function keepForOffline(): Promise<void> {
  if (!import.meta.env.PROD) return;
  try {
    await navigator.serviceWorker.register('offline.js');
  } catch {
    // An insecure context has no service workers, and a private window may refuse them.
  }
}
