// Which scene this tab has open. Each tab has its own, so a reload never jumps to another tab's scene.

/** `served` is the key of the file that the server offers: a server with another file starts afresh. */
const keyFor = (served: string): string => `torchlit-open-scene:${served}`;

export function rememberScene(served: string, id: string): void {
  try {
    sessionStorage.setItem(keyFor(served), id);
  } catch {
    // A reload then opens the scene that was used last.
  }
}

export function rememberedScene(served: string): string | null {
  try {
    return sessionStorage.getItem(keyFor(served));
  } catch {
    return null;
  }
}
