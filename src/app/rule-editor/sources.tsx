import { Plus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { type FalloffStep, isBetter, rulesOf, stepsOf, USUAL_SOURCES, valueAtStep } from '../../rules/index.ts';
import { Button, IconButton, NumberField, Section, Select } from '../../ui/index.ts';
import { DurationField } from '../core/forms/fields.tsx';
import { sourcesOf } from '../core/items/source-picker.tsx';
import { FalloffChart } from '../designer/compare/falloff-chart.tsx';
import { type Drafting, levelChoices, NewRow } from './drafting.tsx';

const FEET = { unit: 'ft', min: 0, max: 1_000_000, step: 5 };
/** Of a band that has just been added. */
const USUAL_WIDTH = 10;

type SourceProps = Drafting & { readonly id: string };

function Bands({ editor, rules, change, id }: SourceProps): VNode {
  // As the pack has it, whatever the scene has made of this source.
  const ofPack = rulesOf({ ...editor.scene.settings, sources: undefined });
  const bands = ofPack.falloffOf({ id, source: id }).slice(0, -1);
  const store = (changed: FalloffStep[]): boolean =>
    change((pack) => Object.assign(pack.sources[id], { bands: changed, bright: undefined, dim: undefined }));
  // The other bands give way, so that light never grows with distance.
  const setValue = (index: number, value: number): boolean =>
    store(
      bands.map((band, other) =>
        other === index || other < index === isBetter(rules.light, value, band.value) ? { ...band, value } : band,
      ),
    );
  const setFeet = (index: number, feet: number): boolean =>
    store(
      bands
        .with(index, { ...bands[index], feet })
        .filter((band, other) => other === index || (other < index ? band.feet < feet : band.feet > feet)),
    );
  const add = (): boolean => {
    const last = bands.at(-1);
    const value = last ? valueAtStep(rules.light, stepsOf(rules.light, last.value) - 1) : rules.light.best;
    return store([...bands, { feet: (last?.feet ?? 0) + USUAL_WIDTH, value }]);
  };
  const lit = levelChoices(rules.light).slice(1);
  return (
    <>
      {bands.map(({ feet, value }, index) => (
        <div key={index} class="rule-row rule-band" role="group" aria-label={`Band ${index + 1}`}>
          <Select
            label="Level"
            hideLabel
            options={lit}
            value={String(value)}
            onChange={(chosen) => setValue(index, Number(chosen))}
          />
          <NumberField label="to" {...FEET} min={0.01} value={feet} onChange={(to) => setFeet(index, to)} />
          <IconButton
            icon={X}
            label="Remove the band"
            disabled={bands.length === 1}
            onClick={() => store(bands.toSpliced(index, 1))}
          />
        </div>
      ))}
      {stepsOf(rules.light, bands.at(-1)?.value ?? rules.light.best) + Number(bands.length === 0) > 1 && (
        <div class="row">
          <Button icon={Plus} onClick={add}>
            Add a fainter band
          </Button>
        </div>
      )}
    </>
  );
}

const FIGURES = {
  radius: { label: 'Width of a band', ...FEET },
  percent: { label: 'Strength', unit: '%', min: 0, max: 100, integer: true },
  power: { label: 'Power', min: -1000, max: 1000 },
};

/** For the models of light in which a source is a figure or two. */
function Figures({ rules, change, id }: SourceProps): VNode {
  const values = rules.valuesOf({ id, source: id });
  const fields = (['radius', 'percent', 'power'] as const).filter((field) => values[field] !== undefined);
  return (
    <>
      {fields.map((field) => (
        <NumberField
          key={field}
          {...FIGURES[field]}
          value={values[field]}
          onChange={(value) => change((pack) => (pack.sources[id][field] = value))}
        />
      ))}
    </>
  );
}

export function Sources(drafting: Drafting): VNode {
  const { editor, rules, draft, change, place } = drafting;
  const { sources, lighting } = draft.pack;
  const chosen = [place.source.value, USUAL_SOURCES.plain].find((each) => each && Object.hasOwn(sources, each));
  const choose = (source: string): void => void (place.source.value = source);
  const id = chosen ?? Object.keys(sources)[0];
  const choices = sourcesOf(editor)
    .filter((entry) => Object.hasOwn(sources, entry.id))
    .map((entry) => ({ value: entry.id, label: entry.name }));
  const setTime = (seconds?: number): boolean =>
    change((pack) =>
      Object.assign(pack.sources[id], {
        duration: seconds === undefined ? undefined : `${seconds}s`,
        durationTimes: undefined,
      }),
    );
  const add = (fresh: string, name: string): void => {
    if (change((pack) => (pack.sources[fresh] = { name, bright: 20, dim: 20 }))) choose(fresh);
  };
  return (
    <Section
      title="Sources"
      actions={
        id &&
        draft.adds('sources', id) && (
          <IconButton icon={X} label="Remove the source" onClick={() => change((pack) => delete pack.sources[id])} />
        )
      }
    >
      {id && (
        <>
          <Select
            label="Source"
            options={choices}
            hint={rules.sourceEntry(id).changed ? 'The Scene tab changes this source, which comes first.' : undefined}
            value={id}
            onChange={choose}
          />
          <FalloffChart source={id} settings={editor.scene.settings} rulesets={[rules]} />
          {lighting.model === 'bright-and-dim' ? <Bands {...drafting} id={id} /> : <Figures {...drafting} id={id} />}
          <DurationField
            label="Lasts"
            placeholder="Never runs out"
            value={rules.sources.fullTime({ id, source: id }) ?? undefined}
            onChange={setTime}
            onClear={() => setTime()}
          />
        </>
      )}
      <NewRow label="New source" rows={choices} taken={rules.sources.ids} choose={choose} add={add} />
    </Section>
  );
}
