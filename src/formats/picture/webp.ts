import { holdsAt } from '../text.ts';
import { checkedSize, cutOff, damaged, type PictureSize, wrongSize } from './size.ts';

const FOURTEEN_BITS = 0x3fff;

function sizeOfFrame(bytes: Uint8Array, view: DataView, at: number): PictureSize | undefined {
  if (holdsAt(bytes, at, 'VP8 ') && holdsAt(bytes, at + 11, '\x9d\x01\x2a')) {
    return checkedSize(view.getUint16(at + 14, true) & FOURTEEN_BITS, view.getUint16(at + 16, true) & FOURTEEN_BITS);
  }
  if (!holdsAt(bytes, at, 'VP8L') || !holdsAt(bytes, at + 8, '\x2f')) return undefined;
  const bits = view.getUint32(at + 9, true);
  return checkedSize((bits & FOURTEEN_BITS) + 1, ((bits >> 14) & FOURTEEN_BITS) + 1);
}

export function sizeOfWebp(bytes: Uint8Array, view: DataView): PictureSize {
  const end = 8 + view.getUint32(4, true);
  if (end > bytes.length) throw cutOff();
  const side = (at: number): number => (view.getUint32(at, true) & 0xffffff) + 1;
  const canvas = holdsAt(bytes, 12, 'VP8X') ? checkedSize(side(24), side(27)) : undefined;
  for (let at = 12; at < end; ) {
    const length = view.getUint32(at + 4, true);
    if (at + 8 + length > end) throw cutOff();
    if (canvas && holdsAt(bytes, at, 'ANMF')) return canvas;
    const frame = sizeOfFrame(bytes, view, at);
    if (canvas && frame && (canvas.width !== frame.width || canvas.height !== frame.height)) throw wrongSize(canvas);
    if (frame) return frame;
    at += 8 + length + (length % 2);
  }
  throw damaged('it holds no pixels');
}
