import { signal } from '@preact/signals';

/** What the side panel shows. */
export class Panel {
  readonly isOpen = signal(true);
  /** The id of the front tab; null for the first. */
  readonly tab = signal<string | null>(null);

  show(tab: string): void {
    this.tab.value = tab;
    this.isOpen.value = true;
  }
}
