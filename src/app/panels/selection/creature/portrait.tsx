import { ImagePlus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { type Creature, checkFileSize, InputError, quote } from '../../../../scene/index.ts';
import { Button, chooseFiles, IconButton, PICTURE_TYPES } from '../../../ui/index.ts';
import type { FormProps } from '../../form/form.ts';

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

export function PortraitField({ editor, form }: FormProps<Creature>): VNode {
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
