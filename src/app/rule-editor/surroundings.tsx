// The parts of a pack that are a few plain fields each.

import type { VNode } from 'preact';
import type { WholePack } from '../../rules/index.ts';
import { AMBIENTS, DENSITIES } from '../../scene/index.ts';
import { MIXED, NumberField, Section, Select, spoken, Toggle } from '../../ui/index.ts';
import { type Drafting, LevelSelect } from './drafting.tsx';

const BEATERS = [
  { value: 'higher-level', label: 'A higher spell' },
  { value: 'magic', label: 'Any magical light' },
  { value: 'nothing', label: 'Nothing' },
] as const;
const WINNERS = [
  { value: 'hider', label: 'The hider' },
  { value: 'observer', label: 'The observer' },
] as const;

export function AmbientLight({ rules, draft, change }: Drafting): VNode {
  const { lighting } = draft.pack;
  return (
    <Section title="Ambient and other lights" folded>
      <p class="field-note">What a scene's five words for its ambient light mean.</p>
      {AMBIENTS.map((word) => (
        <LevelSelect
          key={word}
          label={spoken(word)}
          scale={rules.light}
          value={rules.ambient(word)}
          onChange={(value) => change((pack) => (pack.ambient[word] = value))}
        />
      ))}
      {lighting.model === 'bright-and-dim' && (
        <>
          <p class="field-note">What a light gives that has only bright and dim feet, as imported ones do.</p>
          {(['bright', 'dim'] as const).map((band) => (
            <LevelSelect
              key={band}
              label={`Its ${band} feet`}
              scale={rules.light}
              value={draft.valueOf(lighting[band], 'light')}
              onChange={(value) => change((pack) => Object.assign(pack.lighting, { [band]: value }))}
            />
          ))}
        </>
      )}
    </Section>
  );
}

export function FogAndDarkness({ rules, draft, change }: Drafting): VNode {
  const { fog, darkness } = draft.pack;
  const set = (fields: Partial<typeof darkness>): boolean => change((pack) => Object.assign(pack.darkness, fields));
  return (
    <Section title="Fog and magical darkness" folded>
      <p class="field-note">
        {fog.effect === 'at-best' ? 'The best sight' : 'The share of sight'} that each fog leaves.
      </p>
      {DENSITIES.map((density) => {
        const field = {
          label: `${spoken(density)} fog`,
          value: draft.valueOf(fog[density], 'sight'),
          onChange: (value: number) => change((pack) => (pack.fog[density] = value)),
        };
        return fog.effect === 'at-best' ? (
          <LevelSelect key={density} {...field} scale={rules.sight} />
        ) : (
          <NumberField key={density} {...field} unit="%" min={0} max={100} />
        );
      })}
      <Toggle label="Darkness hides what is behind it" value={darkness.opaque} onChange={(opaque) => set({ opaque })} />
      {rules.reads('cone') && (
        <Toggle
          label="Darkness casts a shadow"
          value={darkness.stopsLight}
          onChange={(stopsLight) => set({ stopsLight })}
        />
      )}
      {rules.reads('cone') && (
        <Select
          label="It is beaten by"
          options={BEATERS}
          value={darkness.beatenBy}
          onChange={(beatenBy) => set({ beatenBy })}
        />
      )}
    </Section>
  );
}

export function Hiding({ draft, change }: Drafting): VNode {
  const { tie, penalty, least } = draft.pack.hiding;
  const set = (fields: Partial<WholePack['hiding']>): boolean => change((pack) => Object.assign(pack.hiding, fields));
  const score = { integer: true, min: 0, max: 1000, placeholder: 'None' };
  return (
    <Section title="Hiding" folded>
      <Select label="A tie goes to" options={WINNERS} value={tie} onChange={(winner) => set({ tie: winner })} />
      <NumberField
        label="Penalty"
        hint="What an observer loses with less than the best sight."
        {...score}
        value={Array.isArray(penalty) ? MIXED : penalty}
        onChange={(points) => set({ penalty: points })}
        onClear={() => set({ penalty: undefined })}
      />
      <NumberField
        label="Least total"
        hint="A lower one hides from nobody."
        {...score}
        value={least}
        onChange={(total) => set({ least: total })}
        onClear={() => set({ least: undefined })}
      />
    </Section>
  );
}
