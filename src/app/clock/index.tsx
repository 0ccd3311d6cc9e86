import { Hourglass, Timer, TimerOff } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { capitalized, formatDuration, rulesOf, USUAL_SOURCES } from '../../rules/index.ts';
import { counted, nameOf, nameOfMap } from '../../scene/index.ts';
import { Button, Field, IconButton, ListEntry, PagedList, Section } from '../../ui/index.ts';
import { readDuration } from '../core/forms/fields.tsx';
import { LightEntry, whereIs } from '../core/forms/light-entry.tsx';
import { type Command, type Editor, type Feature, mayDescribe, type PanelTab, tabCommand } from '../core/index.ts';
import { goTo } from '../core/items/pointing.ts';
import { GameClock, STEPS } from './game-clock.ts';
import { RealTime } from './real-time.ts';
import { partyLightsElsewhere, warnOfDyingLights } from './warnings.ts';

interface ClockProps {
  readonly editor: Editor;
  readonly clock: GameClock;
}

/** Unlike other fields, leaving this one does nothing: only Enter or its button makes time pass. */
function AnyTime({ clock }: ClockProps): VNode {
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  const submit = (): void => {
    const read = text.trim() === '' ? 'Type a length of time, such as 90m or 1h30m.' : readDuration(text);
    setProblem(typeof read === 'string' ? read : undefined);
    if (typeof read === 'number') clock.advance(read);
  };
  return (
    <Field label="Any time" hideLabel problem={problem}>
      {(control) => (
        <>
          <input
            {...control}
            type="text"
            autocomplete="off"
            placeholder="Or, say, 2h 15m"
            value={text}
            onInput={(event) => {
              setText(event.currentTarget.value);
              setProblem(undefined);
            }}
            onKeyDown={({ key }) => key === 'Enter' && submit()}
          />
          <Button onClick={submit}>Advance</Button>
        </>
      )}
    </Field>
  );
}

function RanOut({ editor, clock }: ClockProps): VNode | null {
  const { lastLapse: lapse, now } = clock;
  if (!lapse) return null;
  return (
    <Section title={lapse.to === now ? 'Just ran out' : 'Last to run out'}>
      <PagedList items={lapse.events} noun="events">
        {({ id, map = editor.map, after, message }) => {
          const elsewhere = editor.campaign.maps.find((one) => one.id === map && map !== editor.map);
          const ago = now - lapse.from - after;
          return (
            <li key={`${map} ${id} ${message}`} class="wrapping">
              <ListEntry
                name={message}
                value={ago > 0 ? `${formatDuration(ago)} ago` : 'Now'}
                detail={elsewhere ? nameOfMap(elsewhere) : whereIs(editor.editable.get('lights', id))}
                onClick={() => {
                  if (elsewhere) editor.showMap(map);
                  goTo(editor, id);
                }}
              />
            </li>
          );
        }}
      </PagedList>
    </Section>
  );
}

function WearingOff({ editor }: { readonly editor: Editor }): VNode | null {
  const field = rulesOf(editor.scene.settings).timedGearField;
  if (!field) return null;
  const running = editor.scene.creatures
    .map((creature) => ({ creature, left: creature[field.key] ?? 0 }))
    .filter(({ creature, left }) => left > 0 && mayDescribe(editor, creature))
    .sort((a, b) => a.left - b.left);
  if (running.length === 0) return null;
  return (
    <Section title={capitalized(field.plural)}>
      <PagedList items={running} noun={field.plural}>
        {({ creature, left }) => (
          <li key={creature.id}>
            <ListEntry
              name={nameOf(creature)}
              value={`${formatDuration(left)} left`}
              onClick={() => goTo(editor, creature.id)}
            />
          </li>
        )}
      </PagedList>
    </Section>
  );
}

/** Apart from the tab, which need not be drawn anew each second. */
function Dial({ editor, clock, realTime }: ClockProps & { readonly realTime: RealTime }): VNode {
  const isFirst = rulesOf(editor.scene.settings).isRealTime;
  const { isRunning } = realTime;
  return (
    <>
      <p role={isRunning ? 'timer' : 'status'}>
        <span class="clock-time">{formatDuration(clock.now + (realTime.owed.value ?? 0))}</span>{' '}
        <span class="muted">gone by</span>
      </p>
      <Button
        variant={isFirst && !isRunning ? 'primary' : 'plain'}
        icon={isRunning ? TimerOff : Timer}
        onClick={() => realTime.toggle()}
      >
        {isRunning ? 'Pause the clock' : 'Run in real time'}
      </Button>
    </>
  );
}

function ClockTab({ editor, clock, realTime }: ClockProps & { readonly realTime: RealTime }): VNode {
  const { settings } = editor.scene;
  const lights = editor.scene.lights.filter((light) => mayDescribe(editor, light));
  const burning = lights.filter((light) => rulesOf(settings).sources.isBurning(light));
  const away = partyLightsElsewhere(editor).filter(({ light }) => rulesOf(settings).sources.isBurning(light));
  const timed = [...burning.map((light) => ({ light, map: undefined })), ...away]
    .map((one) => ({ ...one, left: rulesOf(settings).sources.timeLeft(one.light) ?? Infinity }))
    .filter(({ left }) => left < Infinity)
    .sort((a, b) => a.left - b.left);
  const lasting = burning.length + away.length - timed.length;
  const out = lights.filter((light) => !rulesOf(settings).sources.isBurning(light));
  return (
    <>
      <Section title="Game clock">
        <Dial editor={editor} clock={clock} realTime={realTime} />
        <div class="steps" data-repeats>
          {STEPS.map(({ label, phrase, seconds }) => (
            <Button key={seconds} title={`Advance ${phrase}`} onClick={() => clock.advance(seconds)}>
              +{label}
            </Button>
          ))}
        </div>
        <AnyTime editor={editor} clock={clock} />
      </Section>
      <div class="announced" aria-live="polite">
        <RanOut editor={editor} clock={clock} />
      </div>
      <Section title="Burning down">
        <PagedList items={timed} noun="lights">
          {({ light, map }) => (
            <li key={`${map?.id} ${light.id}`}>
              <LightEntry editor={editor} light={light} map={map} detailed />
            </li>
          )}
        </PagedList>
        {timed.length === 0 && <p class="muted">Nothing is burning down.</p>}
        {lasting > 0 && <p class="field-note">{counted(lasting, 'light')} will never run out.</p>}
      </Section>
      <WearingOff editor={editor} />
      {out.length > 0 && (
        <Section title={`Not burning (${out.length})`} folded>
          <PagedList items={out} noun="unlit lights">
            {(light) => (
              <li key={light.id}>
                <LightEntry editor={editor} light={light} detailed />
              </li>
            )}
          </PagedList>
        </Section>
      )}
    </>
  );
}

export function clock(editor: Editor): Feature {
  const gameClock = new GameClock(editor);
  const realTime = new RealTime(editor, gameClock);
  warnOfDyingLights(editor);
  const run: Command = {
    id: 'real-time',
    label: 'Run the clock in real time',
    icon: Timer,
    keys: ['Shift+T'],
    menu: ['Play', 2],
    checked: () => realTime.isRunning,
    run: () => realTime.toggle(),
  };
  const tab: PanelTab = {
    id: 'clock',
    label: 'Clock',
    icon: Hourglass,
    View: () => <ClockTab editor={editor} clock={gameClock} realTime={realTime} />,
  };
  return {
    tabs: [tab],
    commands: [
      tabCommand(editor, tab, 'Game clock', `time rest burn lights ${USUAL_SOURCES.plain}`),
      ...gameClock.commands(),
      run,
    ],
    TopBarEnd: () => {
      if (realTime.isRunning)
        return <IconButton icon={Timer} label="The clock is running: pause it" pressed onClick={run.run} />;
      const { isRealTime, name } = rulesOf(editor.scene.settings);
      return isRealTime ? (
        <IconButton icon={Timer} label={`Start the clock: ${name} burns lights in real time`} onClick={run.run} />
      ) : null;
    },
  };
}
