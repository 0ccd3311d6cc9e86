import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import { Tv } from 'lucide-preact';
import type { VNode } from 'preact';
import { z } from 'zod';
import { sharedBlackout } from '../../player/tv-line.ts';
import { type Box, type CampaignMap, nameOfMap } from '../../scene/index.ts';
import {
  type Chart,
  type Connection,
  isInParty,
  PARTY,
  type Table,
  TV_CHANNEL,
  type TvMessage,
  tvMessageSchema,
  type TvSettings,
  type Update,
} from '../../table/index.ts';
import { Button, NumberField, Section, Select, Toggle } from '../../ui/index.ts';
import { Kept } from '../../ui/kept.ts';
import { type Editor, keepsSecrets } from '../core/index.ts';
import { freshToken } from './tokens.ts';

const choicesSchema = z.object({
  follows: z.enum(['party', 'gm']),
  inchSquares: z.boolean(),
  diagonal: z.number().positive(),
});
type TvChoices = z.output<typeof choicesSchema>;

const keptChoices = new Kept('localStorage', 'tv', choicesSchema);
const keptMap = new Kept('localStorage', 'tv-map', z.object({ key: z.string(), map: z.string() }));
/** Whether this tab had the TV, and takes it back after a reload. */
const hadTv = new Kept('sessionStorage', 'had-tv', z.boolean());

/** A TV window calls every few seconds. One that crashes, or is shut abruptly, says no goodbye. */
const GONE_AFTER_MS = 15_000;

/** The GM's end of the TV window. */
export class TvLink {
  readonly choices = signal<TvChoices>(keptChoices.read() ?? { follows: 'party', inchSquares: false, diagonal: 43 });
  readonly #connection = signal<Connection | null>(null);
  readonly isOpen = computed(() => this.#connection.value !== null);
  readonly #chart = signal<Chart | undefined>(undefined);
  readonly #table: Table;
  readonly #editor: Editor;
  /** The map that it shows. */
  readonly map: ReadonlySignal<CampaignMap | undefined>;
  readonly #channel = new BroadcastChannel(TV_CHANNEL);
  readonly #page = freshToken();
  #silence: ReturnType<typeof setTimeout> | undefined;
  readonly blackout = sharedBlackout();
  /** Whether a TV window is open, and follows another page. */
  readonly isElsewhere = signal(false);

  constructor(editor: Editor, table: Table, paused: ReadonlySignal<boolean>, map: TvLink['map']) {
    this.#table = table;
    this.#editor = editor;
    this.map = map;
    editor.key.subscribe((key) => {
      const kept = keptMap.read();
      if (kept?.key === key) table.showOnTv(kept.map);
    });
    map.subscribe(
      (shown) =>
        shown &&
        editor.campaign.maps.includes(shown) &&
        editor.key.peek() &&
        keptMap.write({ key: editor.key.peek(), map: shown.id }),
    );
    // Not before there is a scene, or the TV would be told that the party is gone.
    const stop = editor.onOpen(() => {
      stop();
      this.#channel.onmessage = ({ data }) => this.#hear(tvMessageSchema.parse(data));
      this.#post({ type: 'page-here', page: this.#page, insists: hadTv.read() ?? false });
    });
    addEventListener('pagehide', () => this.#post({ type: 'page-gone', page: this.#page }));
    const { camera } = editor.display;
    const isOnTvMap = computed(() => map.value?.scene === editor.scene);
    let framing: Box | null = null;
    effect(() => {
      const { follows, inchSquares, diagonal } = this.choices.value;
      if (!this.#connection.value) return;
      if (!paused.value)
        framing = follows === 'gm' && isOnTvMap.value && camera.moved.value > 0 ? boxOnScreen(editor) : null;
      const charted = framing && this.#chart.value?.boxFromMap(framing);
      const settings: TvSettings = { framing: charted ?? null, diagonal: inchSquares ? diagonal : null };
      this.#post({ type: 'update', page: this.#page, update: { type: 'tv', settings } });
    });
  }

  open(): void {
    hadTv.write(true);
    open('player.html#tv', '_blank', 'popup,noopener,width=1280,height=720');
  }

  showMap(map: string): void {
    keptMap.write({ key: this.#editor.key.peek(), map });
    this.#table.showOnTv(map);
  }

  takeOver(): void {
    this.#post({ type: 'page-here', page: this.#page, insists: true });
  }

  choose(changes: Partial<TvChoices>): void {
    this.choices.value = { ...this.choices.value, ...changes };
    keptChoices.write(this.choices.value);
  }

  #send(update: Update): void {
    this.#post({ type: 'update', page: this.#page, update });
    this.#chart.value = this.#table.tvChart;
  }

  #post(message: TvMessage): void {
    this.#channel.postMessage(message);
  }

  #hear(message: TvMessage): void {
    if (message.type !== 'tv-here' && message.type !== 'tv-gone') return;
    clearTimeout(this.#silence);
    if (message.type === 'tv-here') this.#silence = setTimeout(() => this.#hear({ type: 'tv-gone' }), GONE_AFTER_MS);
    const followed = message.type === 'tv-here' ? message.page : undefined;
    const isOurs = followed === this.#page;
    if (followed === null) return this.#post({ type: 'page-here', page: this.#page, insists: hadTv.read() ?? false });
    if (isOurs) this.#post({ type: 'page-here', page: this.#page });
    if (followed !== undefined) hadTv.write(isOurs);
    this.isElsewhere.value = followed !== undefined && !isOurs;
    if (isOurs && this.#connection.value && message.type === 'tv-here' && !message.isNew) return;
    this.#connection.value?.close();
    this.#connection.value = isOurs ? this.#table.connect(PARTY, (update) => this.#send(update)) : null;
  }
}

function boxOnScreen({ display }: Editor): Box {
  const { x, y, width, height, scale } = display.camera.framing;
  return { minX: x, minY: y, maxX: x + width / scale, maxY: y + height / scale };
}

const FOLLOWS = [
  { value: 'party', label: 'The party' },
  { value: 'gm', label: 'My framing' },
] as const;

interface TvProps {
  readonly editor: Editor;
  readonly tv: TvLink;
  readonly open: () => void;
}

export function TvSection({ editor, tv, open }: TvProps): VNode {
  const maps = editor.campaign.maps.filter(({ scene }) => scene.creatures.some(isInParty));
  const { follows, inchSquares, diagonal } = tv.choices.value;
  if (tv.isElsewhere.value) {
    return (
      <Section title="TV">
        <p class="muted">It follows another page.</p>
        <Button icon={Tv} onClick={() => tv.takeOver()}>
          Have it follow this page
        </Button>
      </Section>
    );
  }
  if (!tv.isOpen.value) {
    return (
      <Section title="TV">
        <Button icon={Tv} onClick={open}>
          Open the TV window
        </Button>
      </Section>
    );
  }
  return (
    <Section title="TV">
      <p class="muted">Drag its window to the TV, and press F there for full screen.</p>
      {maps.length > 1 && !keepsSecrets(editor) && (
        <Select
          label="Shows"
          value={tv.map.value?.id}
          options={maps.map((map) => ({ value: map.id, label: nameOfMap(map) }))}
          onChange={(map) => tv.showMap(map)}
        />
      )}
      <Select label="Follows" value={follows} options={FOLLOWS} onChange={(value) => tv.choose({ follows: value })} />
      <Toggle label="One-inch squares" value={inchSquares} onChange={(value) => tv.choose({ inchSquares: value })} />
      {inchSquares && (
        <NumberField
          label="TV's diagonal"
          unit="in"
          min={5}
          max={300}
          value={diagonal}
          onChange={(value) => tv.choose({ diagonal: value })}
        />
      )}
      <Toggle label="Blackout" value={tv.blackout.value} onChange={tv.blackout.toggle} />
    </Section>
  );
}
