import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { openFile, readPicture, writeScene } from '../../src/formats/index.ts';
import { sample, sceneWith } from './helpers.ts';

const PICTURES = [
  ['floor.png', 'png'],
  ['floor.jpg', 'jpeg'],
  ['floor.webp', 'webp'],
  ['floor-lossless.webp', 'webp'],
];

function pngClaiming(width, height) {
  const png = Buffer.from(sample('floor.png'));
  png.writeUint32BE(width, 16);
  png.writeUint32BE(height, 20);
  png.writeUint32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

test.each(PICTURES)('measures %s', (name, type) => {
  expect(readPicture(sample(name))).toEqual({ type, width: 24, height: 16 });
});

test.each(PICTURES)('keeps %s in a scene file', (name, type) => {
  const picture = { type, bytes: sample(name), rect: [-0.1, 0.25, 6, 4] };
  const scene = { ...sceneWith({ terrain: ['..'] }), picture };
  expect(openFile(writeScene(scene)).scene.picture).toEqual(picture);
});

test.each(PICTURES)('refuses %s wherever it is cut off', (name) => {
  const bytes = sample(name);
  // A PNG's last checksum guards nothing.
  for (let length = 0; length < bytes.length - 4; length++) {
    expect(() => readPicture(bytes.slice(0, length))).toThrow('The picture is damaged');
  }
});

test.each([
  [24, 17, 'its header says 24 × 17 pixels, which is not what it holds'],
  [24, 15, 'which is not what it holds'],
  [16_000, 16_000, 'which is not what it holds'],
  [60_000, 60_000, 'The picture is 60,000 × 60,000 pixels; the limit is'],
])('refuses a PNG that claims %i × %i', (width, height, message) => {
  expect(() => readPicture(pngClaiming(width, height))).toThrow(message);
});

test('refuses a PNG with a changed byte', () => {
  const png = sample('floor.png');
  png[Buffer.from(png).indexOf('IDAT') + 5] ^= 1;
  expect(() => readPicture(png)).toThrow('checksum');
});

test('refuses a JPEG or WebP that claims more than it holds', () => {
  const jpeg = Buffer.from(sample('floor.jpg'));
  jpeg.writeUint32BE(0x3000_3000, jpeg.indexOf(Buffer.from([0xff, 0xc0])) + 5);
  expect(() => readPicture(jpeg)).toThrow('12,288 × 12,288 pixels, which is not what it holds');
  const webp = sample('floor.webp');
  webp[25] = 1;
  expect(() => readPicture(webp)).toThrow('280 × 16 pixels, which is not what it holds');
});
