// A rule pack as a file of its own.

import { playingBy } from '../../rules/index.ts';
import { checkPackSize, InputError, type Pack } from '../../scene/index.ts';
import { contentOf, textOf } from '../bytes.ts';
import { openJson } from '../json/read.ts';
import { checkNoFieldTwice } from '../json/syntax.ts';

const LINE_LENGTH = 120;

const membersOf = (value: object, write: (member: unknown, name: string) => string): string[] =>
  Object.entries(value).flatMap(([key, member]) => {
    const name = Array.isArray(value) ? '' : `${JSON.stringify(key)}: `;
    return member === undefined ? [] : name + write(member, name);
  });

export function inLine(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(inLine).join(', ')}]`;
  const members = membersOf(value, inLine).join(', ');
  return members ? `{ ${members} }` : '{}';
}

/** JSON for people to edit: what fits on a line stays on one, so that a table has a row a line. */
export function writeReadably(value: unknown, indent = '', name = ''): string {
  const line = inLine(value);
  if (typeof value !== 'object' || value === null || indent.length + name.length + line.length < LINE_LENGTH)
    return line;
  const inner = `${indent}  `;
  const members = membersOf(value, (member, before) => writeReadably(member, inner, before)).join(`,\n${inner}`);
  return Array.isArray(value) ? `[\n${inner}${members}\n${indent}]` : `{\n${inner}${members}\n${indent}}`;
}

// Windows PowerShell writes what `torchlit rules` prints as UTF-16.
const textOfPack = (file: Uint8Array): string =>
  file[0] === 0xff ? new TextDecoder('utf-16le').decode(file) : textOf(contentOf(file));

/** Whether a file is meant as a pack and not as a map, broken or not. */
export function isPack(file: Uint8Array): boolean {
  try {
    const json = JSON.parse(textOfPack(file));
    return (
      json.format === undefined &&
      (typeof json.extends === 'string' || Boolean(json.light?.levels ?? json.sight?.levels))
    );
  } catch {
    return false;
  }
}

/** The settings that put a scene, which may have packs already, under the pack in a file. A broken one throws. */
export function openPack(file: Uint8Array, others: readonly Pack[] = []): { rules: string; packs: Pack[] } {
  checkPackSize(file.length, 'The pack');
  const text = textOfPack(file);
  if (!text.trim()) throw new InputError('The file is empty.');
  // The reader of maps says where the JSON is broken, which `JSON.parse` does not.
  const json = openJson(new TextEncoder().encode(text));
  if (json?.has('format') && !json.has('id')) throw new InputError('This is a map, not a rule pack.');
  checkNoFieldTwice(text);
  return playingBy(JSON.parse(text), others);
}
