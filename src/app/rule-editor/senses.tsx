import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { capitalized, PackDraft, type Sense, USUAL_SENSE_FEET, valuesOf, type WholePack } from '../../rules/index.ts';
import { batch, type Edit, onMap } from '../../scene/index.ts';
import { Button, NumberField, OptionalSelect, Section, Select, Toggle } from '../../ui/index.ts';
import { withEntry } from '../core/forms/form.ts';
import { ownFirst } from '../core/items/choices.tsx';
import { type Drafting, levelChoices, LevelSelect, NewRow } from './drafting.tsx';

const WORKINGS = [
  { value: 'by-sight', label: 'Helps the eyes' },
  { value: 'without-sight', label: 'Needs no eyes or light' },
  { value: 'imprecisely', label: 'Only places creatures' },
  { value: 'by-touch', label: 'Feels through the ground' },
] as const;
const LIFTED = { darkness: 'Any darkness', fog: 'Fog', walls: 'Walls', cover: 'Cover' };
/** With more levels of light than this, one field stands for them all. */
const MOST_LISTED = 12;

type SenseProps = Drafting & { readonly sense: Sense };
type Row = WholePack['senses'][string];

const setterOf =
  ({ change, sense }: SenseProps) =>
  (fields: Row): boolean =>
    change((pack) => Object.assign(pack.senses[sense.id], fields));

/** Those who have a sense that is new in the pack follow it. They lay it aside first, as no scene may hold the wrong kind. */
function setRanged({ editor, draft, sense: { id: sense } }: SenseProps, ranged: boolean): void {
  const giving = (value?: number | true): Edit[] =>
    (draft.adds('senses', sense) ? editor.campaign.maps : []).flatMap((map) =>
      map.scene.creatures
        .filter(({ senses }) => senses?.[sense] !== undefined)
        .map(({ id, senses }) =>
          onMap(map.id, {
            type: 'update',
            id,
            set: { senses: withEntry(senses, sense, senses?.[sense] ? value : undefined) },
          }),
        ),
    );
  const set = new PackDraft(editor.scene.settings).ranging(sense, ranged);
  editor.edit(batch([...giving(), { type: 'configure', set }, ...giving(ranged ? USUAL_SENSE_FEET : true)]));
}

function Sees(props: SenseProps): VNode {
  const {
    rules: { light, sight, plainSight },
    sense,
  } = props;
  const set = setterOf(props);
  const values = valuesOf(light);
  const seen = Array.from(values, (_, value) => sense.sees?.[value] ?? plainSight(value));
  if (values.length > MOST_LISTED)
    return (
      <LevelSelect label="Sees at least" scale={sight} value={seen[light.worst]} onChange={(sees) => set({ sees })} />
    );
  return (
    <>
      {values.map((value) => (
        <LevelSelect
          key={value}
          label={`In ${light.label(value)}`}
          scale={sight}
          value={seen[value]}
          onChange={(sees) => set({ sees: seen.with(value, sees) })}
        />
      ))}
    </>
  );
}

/** The senses for which lights reach farther share how much. */
function KeenEyes({ draft, change, sense }: SenseProps): VNode | null {
  const { lighting } = draft.pack;
  if (lighting.model !== 'bright-and-dim') return null;
  const keen = lighting.keenEyes ?? { senses: [], brightTimes: 2, dimTimes: 2 };
  const isKeen = keen.senses.includes(sense.id);
  const set = (fields: Partial<typeof keen>): boolean =>
    change((pack) =>
      Object.assign(pack.lighting, {
        keenEyes: fields.senses?.length === 0 ? undefined : { ...keen, says: undefined, ...fields },
      }),
    );
  const times = { unit: 'times', min: 1, max: 100 };
  return (
    <>
      <Toggle
        label="Lights reach farther for it"
        value={isKeen}
        onChange={(on) =>
          set({ senses: on ? [...keen.senses, sense.id] : keen.senses.filter((id) => id !== sense.id) })
        }
      />
      {isKeen && (
        <NumberField
          label="First band"
          {...times}
          value={keen.brightTimes}
          onChange={(brightTimes) => set({ brightTimes })}
        />
      )}
      {isKeen && (
        <NumberField label="Other bands" {...times} value={keen.dimTimes} onChange={(dimTimes) => set({ dimTimes })} />
      )}
    </>
  );
}

function SenseFields(props: SenseProps): VNode {
  const { rules, sense } = props;
  const { works, ranged, lifts, grey, failsInLight } = sense;
  const set = setterOf(props);
  const lift = (obstacle: string, on: boolean): boolean =>
    set({ lifts: on ? [...lifts, obstacle] : lifts.filter((each) => each !== obstacle) });
  return (
    <>
      <Select label="How it works" options={WORKINGS} value={works} onChange={(chosen) => set({ works: chosen })} />
      <Toggle label="Has a range in feet" value={ranged} onChange={(on) => setRanged(props, on)} />
      <OptionalSelect
        label="Fails in light"
        hint="It does not work while its owner stands in this light or more."
        none="Never"
        options={levelChoices(rules.light).slice(1)}
        value={failsInLight?.toString()}
        onChange={(value) => set({ failsInLight: Number(value) })}
        onClear={() => set({ failsInLight: undefined })}
      />
      {works === 'by-sight' && (
        <>
          {!lifts.includes('darkness') && <Sees {...props} />}
          <Toggle label="Shows the dark in grey" value={grey} onChange={(on) => set({ grey: on })} />
          <span class="muted">Sees through</span>
          <div class="pair" role="group" aria-label="Sees through">
            {Object.entries(LIFTED).map(([obstacle, label]) => (
              <Toggle
                key={obstacle}
                label={label}
                value={lifts.includes(obstacle)}
                onChange={(on) => lift(obstacle, on)}
              />
            ))}
          </div>
          <KeenEyes {...props} />
        </>
      )}
    </>
  );
}

export function Senses(drafting: Drafting): VNode {
  const { rules, draft, change, place } = drafting;
  const all = [...rules.senses.senses.values()].filter(({ id }) => Object.hasOwn(draft.pack.senses, id));
  const choices = ownFirst(all, ({ id, name }) => ({ value: id, label: capitalized(name) })).flat();
  const chosen = place.sense.value ?? choices.at(0)?.value;
  const choose = (id: string): void => void (place.sense.value = id);
  const sense = all.find(({ id }) => id === chosen) ?? all.find(({ id }) => id === choices[0].value);
  const add = (id: string, name: string): void => {
    if (change((pack) => (pack.senses[id] = { name }))) choose(id);
  };
  const remove = (id: string): boolean =>
    change(({ senses, lighting }) => {
      delete senses[id];
      if ('keenEyes' in lighting && lighting.keenEyes)
        lighting.keenEyes.senses = lighting.keenEyes.senses.filter((each) => each !== id);
    });
  return (
    <Section title="Senses" folded>
      {sense && <Select label="Sense" options={choices} value={sense.id} onChange={choose} />}
      {sense && <SenseFields {...drafting} sense={sense} />}
      {sense && draft.adds('senses', sense.id) && (
        <div class="row">
          <Button icon={X} onClick={() => remove(sense.id)}>
            Remove the sense
          </Button>
        </div>
      )}
      <NewRow label="New sense" rows={choices} taken={rules.senses.senses.keys()} choose={choose} add={add} />
    </Section>
  );
}
