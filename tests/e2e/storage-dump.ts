// All that a page's address has in browser storage, as JSON. It knows nothing of how Torchlit lays that out.
import type { Page } from '@playwright/test';

/** Bytes are written as `{ base64 }`. */
export const dumpStorage = (page: Page): Promise<string> =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const databases = [];
    for (const { name, version } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      const stores = {};
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
        stores[storeName] = keys.map((key, index) => ({ key, value: values[index] }));
      }
      database.close();
      databases.push({ name, version, stores });
    }
    const base64Of = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    const replace = (_, value) => (value instanceof Uint8Array ? { base64: base64Of(value) } : value);
    return `${JSON.stringify({ databases, localStorage: Object.entries(localStorage) }, replace, 1)}\n`;
  });

/** Opens a file of the site that runs no code, so that storage can be reached while no page uses it. */
export const goToIdlePage = (page: Page) => page.goto('/scene.schema.json');

export const restoreStorage = (page: Page, text: string): Promise<void> =>
  page.evaluate(async (json) => {
    const revive = (_, value) =>
      value?.base64 ? Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0)) : value;
    const dump = JSON.parse(json, revive);
    for (const [key, value] of dump.localStorage) localStorage.setItem(key, value);
    for (const { name, version, stores } of dump.databases) {
      await new Promise((resolve, reject) => {
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => {
          for (const [storeName, records] of Object.entries(stores)) {
            const store = request.result.createObjectStore(storeName);
            for (const { key, value } of records) store.put(value, key);
          }
        };
        request.onsuccess = () => resolve(request.result.close());
        request.onerror = () => reject(request.error);
      });
    }
  }, text);
