// A stream of views as differences, and back again.
import { areaOf } from '../../geometry/index.ts';
import { blankSheet, inMapOrder, isBlank, keyOfSheet, type Sheet } from '../../scene/index.ts';
import type { PlayerView, PresentView } from '../player-view.ts';
import type { PackedView, Update } from './messages.ts';

export type ViewUpdate = Extract<Update, { type: 'view' }>;

function runsOf(bytes: Uint8Array): number[] {
  const runs: number[] = [];
  for (let start = 0, end = 1; start < bytes.length; start = end++) {
    while (bytes[end] === bytes[start]) end++;
    runs.push(bytes[start], end - start);
  }
  return runs;
}

function bytesOf(runs: readonly number[], length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  for (let i = 0, start = 0; i < runs.length; start += runs[i + 1], i += 2)
    bytes.fill(runs[i], start, start + runs[i + 1]);
  return bytes;
}

/** Tells one screen what is new in each view. Memory and portraits are sent once. */
export class ViewSender {
  readonly #portraits = new Map<string, number>();
  #sheets = new Set<Sheet>();
  #present: string | undefined;

  /** Null if nothing is new. */
  next({ memory, ...view }: PlayerView): ViewUpdate | null {
    const [first, portraitsSent] = [this.#present === undefined, this.#portraits.size];
    const packed = this.#packed(view);
    const text = JSON.stringify(packed);
    const present = text === this.#present ? null : packed;
    this.#present = text;
    const sheets = this.#changesTo(memory);
    if (!present && sheets.length === 0) return null;
    return { type: 'view', present, first, sheets, portraits: [...this.#portraits.keys()].slice(portraitsSent) };
  }

  #packed(view: PresentView): PackedView {
    const [manner, sight, light, tint] = [view.manner, view.sight, view.light, view.tint].map(runsOf);
    const creatures = view.creatures.map(({ portrait, ...creature }) => {
      if (portrait === null) return { ...creature, portrait };
      if (!this.#portraits.has(portrait)) this.#portraits.set(portrait, this.#portraits.size);
      return { ...creature, portrait: this.#portraits.get(portrait) as number };
    });
    return { ...view, manner, sight, light, tint, creatures };
  }

  #changesTo(memory: readonly Sheet[]): Sheet[] {
    const [before, now] = [this.#sheets, new Set(memory)];
    this.#sheets = now;
    const gone = new Map([...before].filter((sheet) => !now.has(sheet)).map((sheet) => [keyOfSheet(sheet), sheet]));
    const changed = memory.filter((sheet) => {
      if (before.has(sheet)) return false;
      const sent = gone.get(keyOfSheet(sheet));
      return !gone.delete(keyOfSheet(sheet)) || JSON.stringify(sent) !== JSON.stringify(sheet);
    });
    return [...changed, ...Array.from(gone.values(), ({ at }) => blankSheet(at))];
  }
}

/** Puts together the views that a `ViewSender` took apart. */
export class ViewReceiver {
  readonly #sheets = new Map<string, Sheet>();
  #portraits: string[] = [];
  #view: PlayerView | undefined;

  next({ present, first, sheets, portraits }: ViewUpdate): PlayerView {
    if (first) this.#sheets.clear();
    this.#portraits = first ? portraits : [...this.#portraits, ...portraits];
    for (const sheet of sheets) {
      if (isBlank(sheet)) this.#sheets.delete(keyOfSheet(sheet));
      else this.#sheets.set(keyOfSheet(sheet), sheet);
    }
    const kept = first || sheets.length > 0 ? undefined : this.#view?.memory;
    const now = present ? this.#unpacked(present) : (this.#view as PlayerView);
    this.#view = { ...now, memory: kept ?? inMapOrder(this.#sheets.values()) };
    return this.#view;
  }

  #unpacked(view: PackedView): PresentView {
    const [manner, sight, light, tint] = [view.manner, view.sight, view.light, view.tint].map((runs) =>
      bytesOf(runs, areaOf(view.area)),
    );
    const creatures = view.creatures.map((creature) => ({
      ...creature,
      portrait: creature.portrait === null ? null : this.#portraits[creature.portrait],
    }));
    return { ...view, manner, sight, light, tint, creatures };
  }
}
