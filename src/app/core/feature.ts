import type { LucideIcon } from 'lucide-preact';
import type { FunctionComponent } from 'preact';
import type { Command } from './command.ts';
import { Editor } from './editor.ts';

export interface PanelTab {
  readonly id: string;
  readonly label: string;
  readonly icon?: LucideIcon;
  /** It is covered while the page keeps secrets. Any other tab must tell only what `mayDescribe` allows. */
  readonly secret?: boolean;
  /** It gives way to the first tab when something is selected. Other tabs are watched while things are moved about. */
  readonly givesWay?: boolean;
  /** It is not for every evening, and shares the row's last place with the others of its kind. */
  readonly occasional?: boolean;
  readonly View: FunctionComponent;
}

/** The entry of the palette that brings a tab to the front. */
export const tabCommand = (editor: Editor, { id, icon }: PanelTab, label: string, keywords: string): Command => ({
  id: `show-${id}`,
  label,
  keywords,
  icon,
  run: () => editor.panel.show(id),
});

/** What a feature folder adds to the page. It exports a function of the editor that gives this; see main.tsx. */
export interface Feature {
  /** Read whenever it is needed, so a getter can give a list that changes. */
  readonly commands?: readonly Command[];
  /** More commands, for the palette alone. They are listed only when it opens, so there may be many. */
  readonly searchable?: () => readonly Command[];
  /** In the top bar, after the menus. */
  readonly TopBarStart?: FunctionComponent;
  /** At the far end of the top bar. */
  readonly TopBarEnd?: FunctionComponent;
  /** Tabs of the side panel. `editor.panel.show(id)` brings one to the front. */
  readonly tabs?: readonly PanelTab[];
  /** Under the map. It takes no room while it shows nothing. */
  readonly Strip?: FunctionComponent;
  /** Always mounted over the map, and placed by its own CSS: a card, a banner, a drop target. */
  readonly Layer?: FunctionComponent;
}

/** The parts of the page that a feature may need besides the editor. */
export interface Page {
  /** The element that the display draws in. */
  readonly map: HTMLElement;
  /** The commands of all features. It can be called once they have all been made. */
  readonly commands: () => readonly Command[];
  readonly searchable: () => readonly Command[];
}
