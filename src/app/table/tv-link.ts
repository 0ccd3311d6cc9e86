import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import { z } from 'zod';
import type { Box } from '../../scene/index.ts';
import {
  type Chart,
  type Connection,
  type Host,
  PARTY,
  type TvMessage,
  type TvSettings,
  tvMessageSchema,
  type Update,
} from '../../table/index.ts';
import type { Editor } from '../editor/index.ts';
import { Kept } from '../kept.ts';
import { freshToken } from './tokens.ts';

const choicesSchema = z.strictObject({
  follows: z.enum(['party', 'gm']),
  inchSquares: z.boolean(),
  diagonal: z.number().positive(),
  blackout: z.boolean(),
});
type TvChoices = z.output<typeof choicesSchema>;

const keptChoices = new Kept('localStorage', 'tv', choicesSchema);
/** Each tab has its own TV, and finds it again after a reload. */
const keptChannel = new Kept('sessionStorage', 'tv-channel', z.string());

/** The GM's end of the TV window. */
export class TvLink {
  readonly choices = signal<TvChoices>(
    keptChoices.read() ?? { follows: 'party', inchSquares: false, diagonal: 43, blackout: false },
  );
  readonly #connection = signal<Connection | null>(null);
  readonly isOpen = computed(() => this.#connection.value !== null);
  readonly #chart = signal<Chart | undefined>(undefined);
  readonly #host: Host;
  #channel: BroadcastChannel | undefined;

  constructor(editor: Editor, host: Host, paused: ReadonlySignal<boolean>) {
    this.#host = host;
    editor.onOpen(() => this.#channel ?? this.#tune(keptChannel.read()));
    const { camera } = editor.display;
    let framing: Box | null = null;
    effect(() => {
      const { follows, inchSquares, diagonal, blackout } = this.choices.value;
      if (!this.#connection.value) return;
      if (!paused.value) framing = follows === 'gm' && camera.moved.value > 0 ? boxOnScreen(editor) : null;
      const charted = framing && this.#chart.value?.boxFromMap(framing);
      const settings: TvSettings = { framing: charted ?? null, diagonal: inchSquares ? diagonal : null, blackout };
      this.#post({ type: 'update', update: { type: 'tv', settings } });
    });
  }

  open(): void {
    const { name } = this.#channel ?? this.#tune(null);
    open(`player.html#${name}`, '_blank', 'popup,noopener,width=1280,height=720');
  }

  choose(changes: Partial<TvChoices>): void {
    this.choices.value = { ...this.choices.value, ...changes };
    keptChoices.write(this.choices.value);
  }

  #send(update: Update): void {
    this.#post({ type: 'update', update });
    this.#chart.value = this.#host.chartOf(PARTY);
  }

  #post(message: TvMessage): void {
    this.#channel?.postMessage(message);
  }

  #tune(known: string | null): BroadcastChannel {
    const name = known ?? `tv-${freshToken()}`;
    keptChannel.write(name);
    this.#channel?.close();
    this.#channel = new BroadcastChannel(name);
    this.#channel.onmessage = ({ data }) => this.#hear(tvMessageSchema.parse(data));
    this.#post({ type: 'gm-here' });
    return this.#channel;
  }

  #hear({ type }: TvMessage): void {
    if (type === 'update') return;
    if (type === 'blackout') return this.choose({ blackout: !this.choices.value.blackout });
    this.#connection.value?.close();
    this.#connection.value = null;
    if (type === 'tv-here') {
      this.#connection.value = this.#host.connect(PARTY, (update) => this.#send(update));
    }
    // Another TV window may still be open.
    if (type === 'tv-gone') this.#post({ type: 'gm-here' });
    // A copy of this tab has taken the TV over.
    if (type === 'gm-here') this.#tune(null);
  }
}

function boxOnScreen({ display }: Editor): Box {
  const { x, y, width, height, scale } = display.camera.framing;
  return { minX: x, minY: y, maxX: x + width / scale, maxY: y + height / scale };
}
