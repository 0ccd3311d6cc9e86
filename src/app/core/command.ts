import type { LucideIcon } from 'lucide-preact';

export const MENUS = ['File', 'Edit', 'View', 'Scene', 'Play', 'Help'] as const;
export type MenuName = (typeof MENUS)[number];

/** Something that the user can do. The tool bar, the menus, the palette and the shortcut sheet all come from these. */
export interface Command {
  readonly id: string;
  readonly label: string;
  readonly icon?: LucideIcon;
  /** More words by which the palette finds it. */
  readonly keywords?: string;
  /** Such as `Mod+Shift+Z`, `Delete` or `?`. `Mod` is Ctrl, or ⌘ on a Mac. The first is the one that menus show. */
  readonly keys?: readonly string[];
  /** The browser itself acts on the keys, as it must for a paste, so they are only shown. */
  readonly keysByBrowser?: boolean;
  /** It runs again and again while its key is held. */
  readonly repeats?: boolean;
  /** Groups are sorted by number and parted by a line; within one, commands stand in the order of declaration. */
  readonly menu?: readonly [name: MenuName, group: number];
  /** Its group on the tool bar, sorted in the same way. */
  readonly toolbar?: number;
  /** `enabled` and `checked` may read signals, and what shows them follows. */
  readonly enabled?: () => boolean;
  readonly checked?: () => boolean;
  readonly run: () => unknown;
}

export const isEnabled = (command: Command): boolean => command.enabled?.() ?? true;

/** The commands to which `groupOf` gives a number, gathered by it. */
export function inGroups(commands: readonly Command[], groupOf: (command: Command) => number | undefined): Command[][] {
  const numbers = [...new Set(commands.map(groupOf))].filter((group) => group !== undefined);
  return numbers.sort((a, b) => a - b).map((group) => commands.filter((command) => groupOf(command) === group));
}

export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>;

const isLetter = (key: string): boolean => /^\p{L}$/u.test(key);

/** On a keyboard without Latin letters, a shortcut goes by the key's position. */
function keyOf({ key, code }: KeyPress): string {
  if (key === ' ') return 'space';
  const foreign = isLetter(key) && !/^\p{Script=Latin}$/u.test(key) && code.startsWith('Key');
  return (foreign ? code.slice(3) : key).toLowerCase();
}

const partsOf = (shortcut: string): string[] => shortcut.split(/\+(?=.)/);

export function matchesKeys(shortcut: string, press: KeyPress): boolean {
  const parts = partsOf(shortcut);
  const key = parts[parts.length - 1];
  // Whether a digit or a sign such as "?" takes Shift depends on the keyboard.
  const shiftCounts = key.length > 1 || isLetter(key);
  return (
    keyOf(press) === key.toLowerCase() &&
    parts.includes('Mod') === (press.ctrlKey || press.metaKey) &&
    parts.includes('Alt') === press.altKey &&
    (!shiftCounts || parts.includes('Shift') === press.shiftKey)
  );
}

/** A shortcut as it is printed on this computer's keys. */
export function keysLabel(shortcut: string): string {
  const modifier = /Mac|iPad|iPhone/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
  return partsOf(shortcut)
    .map((part) => (part === 'Mod' ? modifier : part))
    .join('+');
}

/** Whether plain keys belong to a field, or to a dialog or a menu that is open, wherever the focus has fallen. */
export const takesKeys = (target: EventTarget | null): boolean =>
  document.querySelector('dialog[open], :popover-open') !== null ||
  (target instanceof Element &&
    target.matches('input:not([type=checkbox], [type=color], [type=range]), textarea, select'));
