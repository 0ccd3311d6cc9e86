import { z } from 'zod';
import { checkFileSize, InputError, LIMITS, type Picture } from '../../scene/index.ts';
import { fromBase64 } from '../base64.ts';
import { holdsAt } from '../text.ts';
import { sizeOfJpeg } from './jpeg.ts';
import { sizeOfPng } from './png.ts';
import { cutOff, type PictureSize } from './size.ts';
import { sizeOfWebp } from './webp.ts';

export interface PictureFacts extends PictureSize {
  readonly type: Picture['type'];
}

const position = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
const extent = z
  .number()
  .gt(0)
  .max(2 * LIMITS.coordinate);

export const pictureRectSchema = z.tuple([position, position, extent, extent]);

const SIZE_READERS = { png: sizeOfPng, jpeg: sizeOfJpeg, webp: sizeOfWebp };

/** By the first bytes; null for anything but a picture. */
export function pictureTypeOf(bytes: Uint8Array): Picture['type'] | null {
  if (holdsAt(bytes, 0, '\x89PNG\r\n\x1a\n')) return 'png';
  if (holdsAt(bytes, 0, '\xff\xd8\xff')) return 'jpeg';
  return holdsAt(bytes, 0, 'RIFF') && holdsAt(bytes, 8, 'WEBP') ? 'webp' : null;
}

/** A picture's type and size in pixels. Throws for one that is damaged, too large, or not the size that it claims. */
export function readPicture(bytes: Uint8Array): PictureFacts {
  checkFileSize(bytes.length);
  const type = pictureTypeOf(bytes);
  if (!type) throw new InputError('The picture is damaged, or is not a PNG, JPEG or WebP file.');
  try {
    return { type, ...SIZE_READERS[type](bytes, new DataView(bytes.buffer, bytes.byteOffset, bytes.length)) };
  } catch (error) {
    // The view throws this on reading past the end.
    throw error instanceof RangeError ? cutOff() : error;
  }
}

/** The picture that a field of a file holds as base64. */
export function embeddedPicture(base64: string, place: string): PictureFacts & { bytes: Uint8Array } {
  const bytes = fromBase64(base64, place);
  try {
    return { ...readPicture(bytes), bytes };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}
