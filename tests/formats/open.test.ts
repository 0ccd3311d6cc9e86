import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { openFile, openPack, writeScene } from '../../src/formats/index.ts';
import { longList, openJson as openDocument } from '../../src/formats/json/read.ts';
import { PIECE_BYTES } from '../../src/formats/json/syntax.ts';
import { checkShape, InputError, ITEM_SCHEMAS, LIMITS, PARTS } from '../../src/scene/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { MAPS, openJson, openText, openUvtt, sample, sampleJson, sampleText, xy } from './helpers.ts';

const zeros = (length) => Array.from({ length }, () => 0);
const encoded = (text) => new TextEncoder().encode(text);

test('tells the format by the content, whatever the name', () => {
  const formats = MAPS.map((name) => openFile(sample(name), { name: 'map.uvtt' }).format);
  expect(formats).toEqual(['torchlit', 'uvtt', 'foundry', 'watabou', 'donjon', 'donjon', 'tiled', 'movingai', 'text']);
});

describe.each(MAPS)('%s', (name) => {
  test('gives a result that survives a structured clone', () => {
    const opened = openFile(sample(name));
    expect(structuredClone(opened)).toEqual(opened);
  });

  test.each([
    ['a byte order mark', (text) => `\ufeff${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['blank lines at the end', (text) => `${text}\n \n\n`],
    ['no last line end', (text) => text.trimEnd()],
    ['spaces at line ends', (text) => text.replaceAll('\n', '  \n')],
  ])('reads the same with %s', (_, change) => {
    expect(openText(change(sampleText(name)))).toEqual(openFile(sample(name)));
  });
});

describe('a damaged file gives a sound scene or a short message', { timeout: 60_000 }, () => {
  function expectSoundOrRefused(bytes) {
    let opened;
    try {
      opened = openFile(bytes);
    } catch (error) {
      if (error instanceof InputError && /^\P{Cc}{10,250}$/u.test(error.message)) return;
      throw error;
    }
    const { scene, guesses } = opened;
    if (scene.terrain.length > 1e6) return;
    expect(writeScene(openFile(writeScene(scene)).scene)).toEqual(writeScene(scene));
    for (const { edit } of guesses) new Simulation(scene).apply(edit);
  }

  test.each(MAPS)('%s, with bytes changed', (name) => {
    const clean = [...sample(name)];
    const byte = fc.oneof(fc.constantFrom(...encoded('0159-.,"[]{}#\n\tF')), fc.nat(255));
    const splice = fc.tuple(
      fc.nat(clean.length),
      fc.constantFrom(0, 1, 1, 5, Infinity),
      fc.array(byte, { maxLength: 2 }),
    );
    fc.assert(
      fc.property(fc.array(splice, { minLength: 1, maxLength: 2 }), (splices) => {
        const damaged = splices.reduce((bytes, [at, length, fresh]) => bytes.toSpliced(at, length, ...fresh), clean);
        expectSoundOrRefused(Uint8Array.from(damaged));
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  test.each(MAPS.filter((name) => sampleText(name).startsWith('{')))('%s, with values changed', (name) => {
    const slotsOf = (holder) =>
      Object.entries(holder).flatMap(([key, value]) => [
        [holder, key],
        ...(value && typeof value === 'object' ? slotsOf(value) : []),
      ]);
    const value = fc.constantFrom(
      undefined,
      null,
      true,
      0,
      -1,
      0.3,
      1e-300,
      1e15,
      -1e308,
      1e308,
      '',
      'x',
      '7',
      '__proto__',
      [],
      {},
      [[]],
      [null],
    );
    const slot = fc.nat(slotsOf(sampleJson(name)).length - 1);
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.noBias(slot), fc.noBias(value)), { minLength: 1, maxLength: 2 }), (changes) => {
        const json = sampleJson(name);
        const slots = slotsOf(json);
        for (const [index, fresh] of changes) slots[index][0][slots[index][1]] = fresh;
        expectSoundOrRefused(encoded(JSON.stringify(json)));
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});

test.each([
  ['', 'The file is empty.'],
  ['\ufeff \r\n', 'The file is empty.'],
  ['Dear GM, see you on Friday.', 'not a map that Torchlit reads'],
  ['{ "name": "a package" }', 'not a map that Torchlit reads'],
  ['{ "format": "torchlit", "version": 1, "width": 4, "height": 2, "walls": [] }', 'unknown field "width"'],
  ['{ "format": "torchlight", "version": 1, "terrain": ["."] }', 'did you mean "torchlit"?'],
  ['[1, 2]', 'not a map that Torchlit reads'],
  ['<?xml version="1.0"?>\n<map version="1.10">', 'Export it from Tiled as JSON'],
  ['<!DOCTYPE html>', 'a web page'],
  ['PK\x03\x04', 'an archive'],
  ['{\r\n  "format": "torch', 'The file is cut off: it ends at line 2, column 19.'],
  ['{\n  "é": 1,\n}', 'line 3, column 1: expected a name in double quotes, found "}"'],
  ['{ "é": 1 "b": 2 }', 'line 1, column 10: expected "," or "}"'],
  ['{ "a": True }', 'expected a value, found "True"'],
  ['{ "a": "C:\\Maps" }', 'a backslash itself is written twice'],
  ['// My map\n{ "a": 1 }', 'a comment at line 1, column 1'],
  ['Level one\nF\tF', 'Line 1, field 1: "Level one"'],
  ['{} {}', 'expected the end of the file'],
  ['{ "walls": [], "walls": [] }', 'The field "walls" is given twice'],
  [`{ "a": ${'['.repeat(300)}`, 'nested over 200 deep'],
])('says what is wrong with case %#', (text, message) => {
  expect(() => openText(text)).toThrow(message);
});

test('reads JSON that was copied with its code fence', () => {
  const text = sampleText('cellar.torchlit.json');
  expect(openText(`\`\`\`json\n${text}\`\`\`\n`)).toEqual(openText(text));
});

test('says that a picture is not a map, and that text must be UTF-8', () => {
  expect(() => openFile(sample('floor.png'))).toThrow('a picture, not a map');
  const text = sampleText('cellar.torchlit.json');
  expect(() => openFile(Buffer.from(`\ufeff${text}`, 'utf16le'))).toThrow('not UTF-8');
  expect(() => openFile(Buffer.from(text, 'latin1'))).toThrow('not UTF-8');
});

describe('limits are refused before the entries are read', { timeout: 60_000 }, () => {
  const foundry = { width: 100, height: 100, grid: 100 };

  test.each([
    [() => openFile(new Uint8Array(LIMITS.fileBytes + 1)), 'the limit is 256 MiB'],
    [() => openUvtt({ line_of_sight: [zeros(LIMITS.walls + 2)] }), '1,000,001 walls; the limit is 1,000,000'],
    [() => openUvtt({ lights: zeros(LIMITS.lights + 1) }), '200,001 lights'],
    [() => openJson({ ...foundry, tokens: zeros(LIMITS.creatures + 1) }), '10,001 creatures'],
    [() => openJson({ ...foundry, name: zeros(400_000) }), 'name: is too large'],
    [() => openJson({ ...foundry, walls: [{ c: zeros(400_000) }] }), 'walls[0]: is too large'],
    [() => openText('#\n'.repeat(LIMITS.side + 1)), 'the limit is 8,192 cells a side'],
    [() => openText('#'.repeat(100_000)), 'the limit is 8,192 cells a side'],
  ])('case %#', (open, message) => {
    expect(open).toThrow(message);
  });

  test('a large field that is not read is no fault', () => {
    expect(openJson({ ...foundry, flags: { module: zeros(400_000) } }).format).toBe('foundry');
  });
});

test('reports progress that rises to 1', () => {
  const heard = [];
  const line_of_sight = Array.from({ length: 20_000 }, (_, x) => [xy([x / 4, 0]), xy([x / 4, 1])]);
  openJson({ resolution: { map_size: xy([5000, 1]) }, line_of_sight }, { onProgress: (done) => heard.push(done) });
  expect(heard.length).toBeGreaterThan(2);
  expect(heard).toEqual(heard.toSorted((a, b) => a - b));
  expect(heard.at(-1)).toBe(1);
});

describe('the fast paths', { timeout: 60_000 }, () => {
  const listOf = (text) => openDocument(encoded(text)).read(z.object({ list: longList })).list;
  const faultOf = (work) => {
    try {
      work();
      return '';
    } catch (error) {
      return error.message;
    }
  };

  // The blanks make the file be cut into pieces at the commas after them.
  test.each([
    ['whole', '', 2000],
    ['in pieces', ' '.repeat(PIECE_BYTES), 300],
  ])(
    'a file checked %s is accepted just when JSON.parse accepts it, or else a place is named',
    (_, blanks, numRuns) => {
      const mark = fc.constantFrom('', ...'"\\,:[]{}0-+.eu \n'.split(''));
      fc.assert(
        fc.property(fc.json({ maxDepth: 3 }), fc.nat(), mark, fc.nat(1), (json, place, fresh, removed) => {
          const at = place % (json.length + 1);
          const text = `[${json.slice(0, at)}${fresh}${json.slice(at + removed)}]`.replaceAll(',', `${blanks},`);
          const outcome = faultOf(() => openDocument(encoded(text))).replace(/.*line \d+, column \d+.*/, 'placed');
          expect(outcome).toBe(faultOf(() => JSON.parse(text)) && 'placed');
        }),
        { seed: 5, numRuns },
      );
    },
  );

  test.each([
    ['"extra": [,1],', 'broken at line 3, column 11: expected a value, found ","'],
    ['"extra": { "a": tru },', 'broken at line 3, column 17: expected a value, found "tru"'],
    ['"lights": [{} {}],', 'broken at line 3, column 15: expected "," or "]", found "{"'],
    ['"extra": "open,', 'broken at line 3, column 10: the text has no closing quote'],
    ['"extra": [1,', 'broken at line 4, column 8: expected "," or "]", found ":"'],
    ['"extra" 1,', 'broken at line 3, column 9: expected ":", found "1"'],
  ])('a fault in a large file is found, whether its field is read or not: %s', (line, message) => {
    const fields = ['{ "resolution": { "map_size": { "x": 2, "y": 2 } },', `"padding": "${'é'.repeat(2 ** 23 + 1)}",`];
    const withLine = (third) => [...fields, third, '"other": 1 }'].join('\n');
    expect(openText(withLine('')).format).toBe('uvtt');
    expect(() => openText(withLine(line))).toThrow(message);
    expect(() => openText(withLine('').slice(0, 2 ** 23))).toThrow('cut off: it ends at line 2');
  });

  test('a list read in batches is the list that JSON.parse gives', () => {
    const rows = Array.from({ length: 30_000 }, (_, index) => ({ index, text: 'é]"' }));
    const list = [...rows, zeros(400_000), ...rows];
    const read = Array.from(listOf(JSON.stringify({ list })), (entry) => (entry.length ? [...entry] : entry));
    expect(JSON.stringify(read)).toBe(JSON.stringify(list));
  });

  test.each(MAPS)('the items of %s are as the plain check gives them', (name) => {
    const { scene } = openFile(sample(name));
    const plain = PARTS.map((part) => scene[part].map((item) => checkShape(ITEM_SCHEMAS[part], item)));
    expect(JSON.stringify(PARTS.map((part) => scene[part]))).toBe(JSON.stringify(plain));
  });
});

test.each([
  ['GIF89a\x10\0', /a GIF picture.*PNG, JPEG or WebP/],
  ['BM\xb6\x81\x03\0\0\0\0\x006\0', /a BMP picture/],
  ['<?xml version="1.0"?>\n<!-- map -->\n<svg width="5">', /an SVG picture/],
  ['<!doctype html><svg>', /a web page/],
  ['\x1aE\xdf\xa3\x9fB\x82\x84webmB\x87\x81\x02\0', /a video/],
  [`PK\x03\x04${'\0'.repeat(22)}\x03\0\0\0map{`, /Dungeon Scrawl.*Universal VTT/],
  ['{"version":1,"state":{"document":{}}}', /Dungeon Scrawl/],
  ['!dungeonalchemist {"walls":[]}', /Roll20.*for Foundry/],
  ['{"schema_version":1,"maps":[]}', /Roll20 export.*Universal VTT/],
  ['MANIFEST-000004\n', /LevelDB.*Export Data/],
  ['V\xf9\xb8\xf8\x1c\0\x01\x01\x1aleveldb.BytewiseComparator', /LevelDB/],
  ['\x8f\x01\xaa\x07\x40\0\x01\x01\0\0\0\0\0\0\0\x01\0\0\0\x01\x18!scenes!AbCdEfGh12345678{', /LevelDB/],
  ['\0\x20\xff\x01table\x57\xfb\x80\x8b\x24\x75\x47\xdb', /LevelDB/],
  ['2024/05/01-10:11:12.131415 7f3c Recovering log #3\n', /LevelDB/],
])('names the format of foreign file %#, and what to bring', (content, message) => {
  expect(() => openFile(Buffer.from(content, 'latin1'))).toThrow(message);
});

test('a pack that gives a row twice is refused, and not read as its last one', () => {
  const text = '{ "id": "a", "extends": "5e", "sources": {\n"torch": { "bright": 10 },\n"torch": { "dim": 5 } } }';
  expect(() => openPack(new TextEncoder().encode(text))).toThrow('The field "torch" is given twice: line 3, column 1.');
});
