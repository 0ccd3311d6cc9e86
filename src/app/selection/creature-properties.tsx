import { BookmarkPlus, Eye, ImagePlus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { usualFace, usualTokenColor } from '../../render/index.ts';
import { becomingKind, capitalized, rulesOf, type Sense } from '../../rules/index.ts';
import {
  batch,
  checkFileSize,
  counted,
  type Creature,
  type Edit,
  FACES,
  type Grid,
  InputError,
  nameOf,
  type Patch,
  quote,
  type Size,
  SIZES,
  spaceOf,
} from '../../scene/index.ts';
import {
  Button,
  choicesOf,
  chooseFiles,
  ColorField,
  IconButton,
  PICTURE_TYPES,
  Section,
  Select,
  TextField,
  Toggle,
} from '../../ui/index.ts';
import type { FormProps } from '../core/forms/form.ts';
import { askForKind } from '../creatures/dialogs.tsx';
import { keep, kindLike, offersFor, providingFor } from '../creatures/kinds.ts';
import { Belongings } from './belongings.tsx';
import { Senses } from './senses.tsx';
import { type CreatureFormProps, States } from './states.tsx';

/** Even as a PNG of noise, this many pixels a side stay within a portrait's limit. */
const SIDE = 160;

/** The middle square of a picture, made small, as a data URL. */
async function portraitOf(file: File): Promise<string> {
  checkFileSize(file.size);
  const picture = await createImageBitmap(file).catch(() => {
    throw new InputError(`${quote(file.name)} cannot be read as a picture. Choose a PNG, JPEG or WebP file.`);
  });
  const crop = Math.min(picture.width, picture.height);
  const side = Math.min(crop, SIDE);
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const context = canvas.getContext('2d')!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, (picture.width - crop) / 2, (picture.height - crop) / 2, crop, crop, 0, 0, side, side);
  picture.close();
  return canvas.toDataURL('image/webp', 0.85);
}

function PortraitField({ editor, form }: FormProps<Creature>): VNode {
  const { value, onChange, onClear } = form.field('portrait');
  const choose = async (): Promise<void> => {
    const [file] = await chooseFiles({ accept: PICTURE_TYPES });
    if (file) await portraitOf(file).then(onChange, (error) => editor.notices.report(error));
  };
  return (
    <div class="field">
      <span class="muted">Portrait</span>
      <div class="field-control">
        {value === undefined ? (
          <Button icon={ImagePlus} onClick={choose}>
            Add image
          </Button>
        ) : (
          <>
            <Button variant="quiet" aria-label="Change the portrait" onClick={choose}>
              {typeof value === 'string' ? <img class="portrait" src={value} alt="" /> : 'Mixed'}
            </Button>
            <IconButton icon={X} label="Remove the portrait" onClick={onClear} />
          </>
        )}
      </div>
    </div>
  );
}

/** As the map draws its token. */
export const colorOf = ({ color, player }: Creature): string => color ?? usualTokenColor(player === true);

/** One that grows at the map's edge steps back to fit. */
function atSize({ cell }: Creature, size: Size, { width, height }: Grid): Patch<Creature> {
  const { maxX, maxY } = spaceOf({ cell, size });
  return { size, cell: [cell[0] - Math.max(0, maxX - width), cell[1] - Math.max(0, maxY - height)] };
}

function Conditions({ editor, form }: FormProps<Creature>): VNode {
  const { senses: rules } = rulesOf(editor.scene.settings);
  const [known, senses] = [[...rules.conditions.keys()], [...rules.senses.values()]];
  const namesOf = (passes: (sense: Sense) => boolean): string =>
    senses
      .filter(passes)
      .map(({ name }) => name)
      .join(' or ');
  const has = (creature: Creature, condition: string): boolean => creature.conditions?.includes(condition) === true;
  const toggle = (condition: string, on: boolean): void =>
    form.set((creature) => {
      const conditions = known.filter((each) => (each === condition ? on : has(creature, each)));
      return { conditions: conditions.length > 0 ? conditions : null };
    });
  const present = known.filter((condition) => form.items.some((creature) => has(creature, condition)));
  const disguise = present.find((condition) => rules.conditions.get(condition)?.effect === 'disguises');
  return (
    <Section title={present.length > 0 ? `Conditions (${present.join(', ')})` : 'Conditions'} folded>
      <div class="pair">
        {known.map((condition) => (
          <Toggle
            key={condition}
            label={capitalized(rules.conditions.get(condition)!.name)}
            value={form.get((creature) => has(creature, condition))}
            onChange={(on) => toggle(condition, on)}
          />
        ))}
      </div>
      {disguise && (
        <TextField
          label="True form"
          hint={`Only ${namesOf(({ lifts }) => lifts.includes(disguise))} shows it.`}
          {...form.field('trueForm')}
        />
      )}
      <TextField
        label="Touching"
        hint={capitalized(
          `${namesOf(({ works }) => works === 'by-touch')} finds those on the same ground or in the same water, and nobody in the air.`,
        )}
        placeholder="ground"
        maxLength={100}
        {...form.field('touching')}
      />
    </Section>
  );
}

function ViewAs({ editor: { display }, form }: FormProps<Creature>): VNode {
  const ids = form.items.map(({ id }) => id);
  const viewers = new Set(display.viewer.value);
  const isViewing = viewers.size === ids.length && ids.every((id) => viewers.has(id));
  return (
    <Button
      icon={Eye}
      aria-label={`View as ${form.only ? nameOf(form.only) : 'these creatures'}`}
      aria-pressed={isViewing}
      onClick={() => (display.viewer.value = isViewing ? null : ids)}
    >
      View as
    </Button>
  );
}

export function CreatureProperties({ editor, form, sneak }: CreatureFormProps): VNode {
  const { grid } = editor.scene.settings;
  const { only, items } = form;
  const changeKind = async (): Promise<void> => {
    const offer = await askForKind(editor);
    if (!offer) return;
    const { kind } = offer;
    const known = offersFor(editor).map((each) => each.kind);
    const changes = items.map(
      (creature): Edit => ({
        type: 'update',
        id: creature.id,
        set: { ...becomingKind(creature, kind, known), ...atSize(creature, kind.size, grid) },
      }),
    );
    editor.edit(batch([providingFor(editor, offer), ...changes]));
  };
  return (
    <>
      <Section
        title={only ? nameOf(only) : counted(items.length, 'creature')}
        actions={<ViewAs editor={editor} form={form} />}
      >
        <TextField label="Name" placeholder={only?.id} {...form.field('name')} />
        <States editor={editor} form={form} sneak={sneak} />
        <div class="row toggles">
          <Toggle label="Player character" {...form.flag('player')} />
          <Toggle label="GM only" {...form.flag('hidden')} />
          {items.some(({ player }) => !player) && <Toggle label="Players know its name" {...form.flag('introduced')} />}
        </div>
      </Section>
      <Belongings editor={editor} form={form} />
      <Senses editor={editor} form={form} />
      <Conditions editor={editor} form={form} />
      <Section title="Kind and looks">
        <div class="field">
          <span class="muted">Kind</span>
          <div class="field-control">
            <Button aria-haspopup="dialog" onClick={changeKind}>
              Make it a…
            </Button>
            {only && (
              <IconButton
                icon={BookmarkPlus}
                label="Keep for every campaign"
                onClick={() => keep(editor, kindLike(only).name, kindLike(only))}
              />
            )}
          </div>
        </div>
        <Select
          label="Size"
          options={choicesOf(SIZES)}
          value={form.get(({ size }) => size)}
          onChange={(size) => form.set((creature) => atSize(creature, size, grid))}
        />
        <ColorField label="Colour" {...form.field('color', colorOf)} />
        <Select
          label="Face"
          options={choicesOf(FACES.toSorted())}
          value={form.get(({ face, player }) => face ?? usualFace(player === true))}
          onChange={(face) => form.set({ face })}
        />
        <PortraitField editor={editor} form={form} />
      </Section>
    </>
  );
}
