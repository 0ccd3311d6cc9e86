import { ImagePlus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { type Creature, checkFileSize, InputError, quote } from '../../../../scene/index.ts';
import { Button, IconButton } from '../../../ui/index.ts';
import type { FormProps } from '../../parts/form.ts';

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
  const input = useRef<HTMLInputElement>(null);
  const { value, onChange, onClear } = form.field('portrait');
  const take = (field: HTMLInputElement): void => {
    const file = field.files?.[0];
    field.value = '';
    if (file) portraitOf(file).then(onChange, (error) => editor.notices.report(error));
  };
  return (
    <div class="field">
      <span class="muted">Portrait</span>
      <div class="field-control">
        <input
          ref={input}
          hidden
          type="file"
          accept="image/png,image/jpeg,image/webp"
          onChange={(event) => take(event.currentTarget)}
        />
        {value === undefined ? (
          <Button icon={ImagePlus} onClick={() => input.current?.click()}>
            Add image
          </Button>
        ) : (
          <>
            <Button variant="quiet" aria-label="Change the portrait" onClick={() => input.current?.click()}>
              {typeof value === 'string' ? <img class="portrait" src={value} alt="" /> : 'Mixed'}
            </Button>
            <IconButton icon={X} label="Remove the portrait" onClick={onClear} />
          </>
        )}
      </div>
    </div>
  );
}
