import './table.css';
import { computed, effect, signal, untracked } from '@preact/signals';
import { MonitorOff, Pause, Play, Radar, Tv, Users, Wifi, WifiOff } from 'lucide-preact';
import type { VNode } from 'preact';
import { z } from 'zod';
import type { CampaignMap } from '../../scene/index.ts';
import { isInParty, Table } from '../../table/index.ts';
import { Button, IconButton, Section, Toggle } from '../../ui/index.ts';
import { Kept } from '../../ui/kept.ts';
import { type Command, type Editor, type Feature, type PanelTab, tabCommand } from '../core/index.ts';
import { cellForKeys } from '../core/items/pointing.ts';
import { titleOfCampaign } from '../files/file-names.ts';
import { editorTable } from './editor-table.ts';
import { Lobby } from './lobby.ts';
import { marchCommand, MarchSection } from './march-section.tsx';
import { Marching } from './marching.ts';
import { MemorySection } from './memory-section.tsx';
import { PlayersSection } from './players-section.tsx';
import { TvLink, TvSection } from './tv-link.tsx';

/** A reload in the middle of preparing must not show it all. */
const keptPause = new Kept('localStorage', 'paused', z.boolean());

/** The scene that the players were last shown, and its title. In any other, the table holds still. */
const keptShown = new Kept('localStorage', 'shown-scene', z.object({ key: z.string(), title: z.string() }));

export function table(editor: Editor): Feature {
  const tvMap = signal<CampaignMap | undefined>(undefined);
  const host: Table = editorTable(editor, () => (tvMap.value = host.tvMap));
  const paused = signal(keptPause.read() ?? false);
  paused.subscribe((value) => host.setPaused(value));
  const setPaused = (value: boolean): void => {
    paused.value = value;
    keptPause.write(value);
  };
  const shown = signal(keptShown.read());
  const isHeld = computed(() => shown.value !== null && shown.value.key !== editor.key.value);
  isHeld.subscribe((value) => host.setHeld(value));
  const showScene = (): void => {
    const scene = { key: editor.key.peek(), title: titleOfCampaign(editor.campaign) };
    keptShown.write(scene);
    shown.value = scene;
  };
  // Whichever tab has the players, a pause in any of them holds.
  addEventListener('storage', () => {
    paused.value = keptPause.read() ?? false;
    shown.value = keptShown.read();
  });

  const lobby = new Lobby(editor, host);
  const tv = new TvLink(
    editor,
    host,
    computed(() => paused.value || isHeld.value),
    tvMap,
  );
  const hasPlayers = computed(() => tv.isOpen.value || lobby.connected.value.size > 0);
  const title = computed(() => titleOfCampaign(editor.campaign));
  effect(() => {
    if (hasPlayers.value && !isHeld.value && title.value) untracked(showScene);
  });
  // The TV goes with the phones.
  lobby.state.subscribe((state) => state === 'open' && tv.takeOver());

  const openTv = {
    id: 'open-tv',
    label: 'Open the TV window',
    icon: Tv,
    menu: ['Play', 0],
    run: () => {
      // With nobody at the table yet, to open the TV is to show this scene.
      if (!hasPlayers.value && !tv.isElsewhere.value) showScene();
      tv.open();
    },
  } as const satisfies Command;
  const pause = {
    id: 'pause',
    label: "Pause the players' screens",
    icon: Pause,
    keys: ['Shift+P'],
    menu: ['Play', 0],
    checked: () => paused.value,
    run: () => setPaused(!paused.value),
  } as const satisfies Command;
  const blackout: Command = {
    id: 'blackout',
    label: 'Black out the TV',
    icon: MonitorOff,
    keys: ['Shift+B'],
    menu: ['Play', 0],
    enabled: () => tv.isOpen.value || tv.isElsewhere.value,
    checked: () => tv.blackout.value,
    run: tv.blackout.toggle,
  };
  const show: Command = {
    id: 'show-scene',
    label: 'Show this scene to the players',
    icon: Play,
    menu: ['Play', 0],
    enabled: () => isHeld.value,
    run: () => {
      showScene();
      setPaused(false);
    },
  };

  const openLan: Command = {
    id: 'open-lan',
    label: 'Let phones join',
    keywords: 'invite players link QR code network',
    icon: Wifi,
    menu: ['Play', 0],
    run: () => {
      editor.panel.show('table');
      if (lobby.state.value === 'shut' || lobby.state.value === 'open') lobby.openLan();
    },
  };
  const closeLan: Command = {
    id: 'close-lan',
    label: 'Close to the network',
    icon: WifiOff,
    enabled: () => lobby.state.value === 'open' && lobby.isOnLan.value,
    run: () => lobby.closeLan(),
  };
  const showOnTv: Command = {
    id: 'show-map-on-tv',
    label: 'Show this map on the TV',
    icon: Tv,
    enabled: () => tvMap.value?.scene !== editor.scene && editor.scene.creatures.some(isInParty),
    run: () => tv.showMap(editor.map),
  };
  const ping: Command = {
    id: 'ping',
    label: 'Ping this place',
    icon: Radar,
    keys: ['X'],
    run: () => host.ping(editor.map, cellForKeys(editor)),
  };

  const marching = new Marching(editor);
  addEventListener('keydown', ({ key }) => key === 'Escape' && marching.halt());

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
      <TvSection editor={editor} tv={tv} open={openTv.run} />
      <MarchSection editor={editor} marching={marching} />
      <MemorySection editor={editor} />
    </>
  );
  const tab: PanelTab = { id: 'table', label: 'Table', icon: Users, View };
  return {
    commands: [
      openTv,
      openLan,
      closeLan,
      show,
      showOnTv,
      ping,
      pause,
      blackout,
      marchCommand(editor, marching),
      tabCommand(
        editor,
        tab,
        'Players, TV, marching order and explored map',
        'table seats reveal forget memory fog of war',
      ),
    ],
    tabs: [tab],
    TopBarEnd: () => {
      const { icon, label, run } = hasPlayers.value ? pause : openTv;
      return (
        <IconButton icon={icon} label={label} pressed={run === pause.run ? paused.value : undefined} onClick={run} />
      );
    },
    Layer: () =>
      isHeld.value && hasPlayers.value ? (
        <div class="card row paused" role="status">
          <span class="clipped">The players are still in {shown.value?.title}</span>
          <Button icon={Play} variant="primary" onClick={show.run}>
            Show this scene
          </Button>
        </div>
      ) : paused.value ? (
        <div class="card row paused" role="status">
          Players are paused
          <Button icon={Play} variant="primary" onClick={pause.run}>
            Resume
          </Button>
        </div>
      ) : null,
  };
}
