import { signal } from '@preact/signals';
import { MonitorOff, Pause, Play, Tv, Users } from 'lucide-preact';
import type { VNode } from 'preact';
import { z } from 'zod';
import type { Command, Editor, Feature } from '../editor/index.ts';
import { Button, IconButton, Section, Toggle } from '../ui/index.ts';
import { editorHost } from './editor-host.ts';
import { Kept } from '../kept.ts';
import { Lobby } from './lobby.ts';
import { MemorySection } from './memory-section.tsx';
import { PlayersSection } from './players-section.tsx';
import { TvLink } from './tv-link.ts';
import { TvSection } from './tv-section.tsx';
import './table.css';

/** A reload in the middle of preparing must not show it all. */
const keptPause = new Kept('localStorage', 'paused', z.boolean());

export function table(editor: Editor): Feature {
  const host = editorHost(editor);
  const paused = signal(keptPause.read() ?? false);
  paused.subscribe((value) => host.setPaused(value));
  const setPaused = (value: boolean): void => {
    paused.value = value;
    keptPause.write(value);
  };
  // Whichever tab has the players, a pause in any of them holds.
  addEventListener('storage', () => (paused.value = keptPause.read() ?? false));
  const lobby = new Lobby(editor, host);
  const tv = new TvLink(editor, host, paused);

  const openTv = {
    id: 'open-tv',
    label: 'Open the TV window',
    icon: Tv,
    menu: ['View', 4],
    run: () => tv.open(),
  } as const satisfies Command;
  const pause = {
    id: 'pause',
    label: "Pause the players' screens",
    icon: Pause,
    keys: ['Shift+P'],
    menu: ['View', 4],
    checked: () => paused.value,
    run: () => setPaused(!paused.value),
  } as const satisfies Command;
  const blackout: Command = {
    id: 'blackout',
    label: 'Black out the TV',
    icon: MonitorOff,
    keys: ['Shift+B'],
    menu: ['View', 4],
    enabled: () => tv.isOpen.value,
    checked: () => tv.choices.value.blackout,
    run: () => tv.choose({ blackout: !tv.choices.value.blackout }),
  };
  const showTab: Command = {
    id: 'show-table',
    label: 'Players, TV and explored map',
    icon: Users,
    menu: ['Scene', 0],
    run: () => editor.panel.show('table'),
  };

  const View = (): VNode => (
    <>
      <Section title="Players' screens">
        <Toggle
          label="Pause"
          hint="Freezes them while you prepare. Nothing is explored meanwhile."
          value={paused.value}
          onChange={setPaused}
        />
      </Section>
      <PlayersSection editor={editor} lobby={lobby} />
      <TvSection tv={tv} />
      <MemorySection editor={editor} />
    </>
  );
  return {
    commands: [openTv, pause, blackout, showTab],
    tabs: [{ id: 'table', label: 'Table', icon: Users, View }],
    TopBarEnd: () => {
      const { icon, label, run } = tv.isOpen.value || lobby.connected.value.size > 0 ? pause : openTv;
      return (
        <IconButton icon={icon} label={label} pressed={run === pause.run ? paused.value : undefined} onClick={run} />
      );
    },
    Layer: () =>
      paused.value ? (
        <div class="card row paused" role="status">
          Players are paused
          <Button icon={Play} variant="primary" onClick={pause.run}>
            Resume
          </Button>
        </div>
      ) : null,
  };
}
