import { Decompress } from 'fflate';

/** Deflate makes at most this many bytes of one. */
export const BEST_RATIO = 1032;

/** Small, so that one step cannot make more than a few megabytes. */
const STEP = 8192;

/**
 * Unpacks zlib or gzip data piece by piece, until `take` returns false or the data ends. Nothing is allocated on the
 * word of a header. Gives false if the data is damaged.
 */
export function inflate(packed: Uint8Array, take: (piece: Uint8Array) => boolean): boolean {
  let wanted = true;
  const stream = new Decompress((piece) => {
    wanted &&= take(piece);
  });
  try {
    for (let at = 0; wanted && at < packed.length; at += STEP) {
      stream.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
    }
    return true;
  } catch {
    return false;
  }
}
