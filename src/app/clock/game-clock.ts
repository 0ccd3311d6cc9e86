import { signal } from '@preact/signals';
import { type ClockEvent, rulesOf, unnamedLight, unnamedSources } from '../../rules/index.ts';
import { counted, type Edit, type Scene } from '../../scene/index.ts';
import { advanceCampaign } from '../../simulation/index.ts';
import { type Command, type Editor, keepsSecrets, mayDescribe } from '../core/index.ts';

export const STEPS = [
  { label: 'Round', phrase: 'a round', seconds: 6 },
  { label: '1 min', phrase: 'a minute', seconds: 60 },
  { label: '10 min', phrase: 'ten minutes', seconds: 600 },
  { label: '1 hour', phrase: 'an hour', seconds: 3600 },
] as const;

/** One advance of the clock, by the times that it showed before and after. */
interface Lapse {
  readonly from: number;
  readonly to: number;
  readonly rules: string;
  readonly events: readonly ClockEvent[];
  /** The same without the GM's names for lights and sources. */
  readonly unnamed: readonly ClockEvent[];
}

/** Advances the scene's time, and remembers what ran out on the way. */
export class GameClock {
  readonly #editor: Editor;
  readonly #lapses = signal<readonly Lapse[]>([]);

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.key.subscribe(() => (this.#lapses.value = []));
  }

  get now(): number {
    return this.#editor.scene.settings.clock ?? 0;
  }

  /** The latest advance in which something ran out. One that has been undone lies in the future, and does not count. */
  get lastLapse(): Lapse | undefined {
    return this.#lapses.value
      .map((lapse) => ({ ...lapse, events: this.#told(lapse) }))
      .findLast(({ to, events }) => to <= this.now && events.length > 0);
  }

  /** What has been lit again, or burns on under another ruleset, is no longer news. */
  #told({ rules, events, unnamed }: Lapse): ClockEvent[] {
    const editor = this.#editor;
    const { settings } = editor.scene;
    return (keepsSecrets(editor) ? unnamed : events).filter(({ id, map }) => {
      const place = editor.campaign.maps.find((one) => one.id === map);
      const light = place && editor.campaign.editable(place.id).get('lights', id);
      return (
        mayDescribe(editor, map === editor.map ? editor.item(id) : undefined) &&
        !(light && (rules !== settings.rules || rulesOf(settings).sources.isBurning(light)))
      );
    });
  }

  /** `make` makes the edit, and says whether it could. */
  advance(seconds: number, make = (edit: Edit): boolean => this.#editor.edit(edit)): void {
    const editor = this.#editor;
    const from = this.now;
    const { campaign, scene } = editor;
    const { edit, events } = advanceCampaign(campaign, seconds);
    const isNamed = scene.settings.sources || scene.lights.some(({ name }) => name);
    const withoutNames = (): Scene => ({
      ...scene,
      settings: unnamedSources(scene.settings),
      lights: scene.lights.map(unnamedLight),
    });
    const unnamed =
      isNamed && events.length > 0
        ? advanceCampaign({ maps: [{ id: editor.map, scene: withoutNames() }] }, seconds).events
        : events;
    if (seconds === 0 || !make(edit)) return;
    const lapse = { from, to: this.now, rules: scene.settings.rules, events, unnamed };
    const past = this.#lapses.value.filter(({ to }) => to <= from);
    this.#lapses.value = events.length === 0 ? past : [...past, lapse];
    const isShown = editor.panel.isOpen.value && editor.panel.tab.value === 'clock';
    const told = this.#told(lapse);
    if (isShown || told.length === 0) return;
    const more = told.length > 1 ? ` ${counted(told.length, 'thing')} ran out in all.` : '';
    editor.notices.show(told[0].message + more, {
      action: { label: 'Show the clock', run: () => editor.panel.show('clock') },
    });
  }

  commands(): Command[] {
    return STEPS.map(({ phrase, seconds }) => ({
      id: `advance-${seconds}`,
      label: `Advance ${phrase}`,
      menu: ['Play', 2],
      run: () => this.advance(seconds),
    }));
  }
}
