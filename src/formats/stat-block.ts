// A monster's stat block as people paste it: in the layouts of 2014, 2024 and Pathfinder, from a page, a PDF or Markdown.

import { type CreatureKind, MONSTERS, Ruleset, rulesetOf, type Sense } from '../rules/index.ts';
import {
  DEFAULT_PERCEPTION,
  DEFAULT_RULES,
  type Face,
  FACES,
  InputError,
  quote,
  type Size,
  SIZES,
} from '../scene/index.ts';

export interface StatBlock {
  readonly creature: CreatureKind;
  /** What was not understood or not found, a sentence each. */
  readonly notes: readonly string[];
}

/** All that is read stands near the top, and the patterns below would be slow on a whole book. */
const LONGEST = 10_000;
const MOST_LISTED = 8;
const SIZE = new RegExp(`\\b(${SIZES.join('|')})\\b`, 'i');
const SENSES_LINE = /^senses\b:?/im;
const PATHFINDER_LINE = /^(?:perception:? ?[+-] ?\d+)/im;
/** Whatever follows the senses in one of the layouts. */
const NEXT_HEADING =
  /(?<!(?:^senses:?|[,;]) )\b(?:languages?|challenge|CR \d|proficiency bonus|skills|traits|actions|defense|aura|(?:str|strength):? [+-]?\d)/i;
/** The head of another stat block. */
const NEXT_BLOCK = new RegExp(
  `^(?:${SIZES.join('|')}) [\\p{L} ]+(?:\\(.*\\))?, .*(?:good|evil|neutral|aligned|alignment)$|^.+ creature -?\\d+$`,
  'imu',
);
const PERCEPTION =
  /\b(?:passive (?:wisdom \(perception\)|perception)(?: score)?:? ?(?<passive>\d+)|perception:? ?(?<sign>[+-]) ?(?<bonus>\d+))/i;
const RANGE = /(\d[\d,]*) ?-?(?:ft\b\.?|feet\b|foot\b|['’′])/i;

const lettersOf = (words: string): string => words.toLowerCase().replace(/[^\p{L}]/gu, '');
const OTHER_NAMES: Readonly<Record<string, string>> = {
  devilssight: 'devilsight',
  trueseeing: 'truesight',
  echolocation: 'blindsight',
};
/** The darkvision that a ruleset may read in its own way, by its feet in D&D. */
const TRAITS: Readonly<Record<number, string>> = { 60: 'darkvision', 120: 'superior-darkvision' };
const FACES_OF_TYPES: Readonly<Record<string, Face>> = { undead: 'skeleton', construct: 'golem', celestial: 'angel' };

const plainText = (text: string): string =>
  text
    .slice(0, LONGEST)
    .normalize('NFKC')
    .replace(/\p{Cf}|\p{Cc}\[[\d;]*m/gu, '')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/\r\n?|[\p{Zl}\p{Zp}]/gu, '\n')
    .replace(/\[([^[\]\n]*)\]\([^()\n]*\)/g, '$1')
    .replace(/[*_]/g, '')
    .replace(/(?:[^\S\n]|\||[^\P{Cc}\n])+/gu, ' ')
    .replace(/^[ >#•-]+| $/gm, '');

/** Where the senses start. With its line breaks lost, a block has them in the middle of a line. */
function startOfSenses(text: string): number {
  const starts = [SENSES_LINE, PATHFINDER_LINE, /(?<!keen )\bsenses\b/i, /\bperception [+-]\d+[^\n;]{0,40};/i].map(
    (start) => text.search(start),
  );
  const line = /^.*\bpassive perception/im.exec(text)?.index ?? -1;
  return starts.find((start) => start >= 0) ?? line;
}

export const isStatBlock = (text: string): boolean => {
  const plain = plainText(text);
  return !plain.trimStart().startsWith('{') && startOfSenses(plain) >= 0;
};

/** The senses on one line, however a narrow column has broken them. */
function sensesIn(text: string, startsSense: (line: string) => boolean): string {
  const [first, ...rest] = text
    .split(NEXT_HEADING)[0]
    .replace(/^senses\b:?/i, '')
    .split('\n');
  const lines = rest.filter(Boolean);
  // A list with a sense on each line ends with the Perception, whatever stands before that.
  const lastListed = PERCEPTION.test(first)
    ? -1
    : lines.slice(0, MOST_LISTED).findIndex((line) => /^passive\b/i.test(line));
  let senses = first.trim();
  for (const [index, line] of lines.entries()) {
    const isOpen = /(^|[,;-]|\([^)]*|\b(passive|perception|greater|superior))$/i.test(senses);
    const isEntry = (startsSense(line) && !/\w{4}\. /.test(line)) || (index < lastListed && /^\p{Lu}/u.test(line));
    if (!isOpen && !isEntry && !/^([\p{Ll}\d(]|[Pp]assive\b)/u.test(line)) break;
    const isAfterWhole = /^\p{Ll}/u.test(line) && /(?:[,;] |^)(?:darkvision|low-light vision)$/i.test(senses);
    senses = senses.endsWith('-')
      ? senses.slice(0, -1) + line
      : `${senses}${(startsSense(line) || isEntry || isAfterWhole) && !isOpen ? ',' : ''} ${line}`.trim();
  }
  return senses;
}

/** Its name, its size and the words about its type, from the lines before its senses. */
function headOf(head: string): { name?: string; size?: Size; type: string } {
  const lines = head
    .split(/\b(?:armor class|AC:? \d)/i)[0]
    .replace(/ ?Legacy This doesn.*/, '')
    .replace(/(?<=\p{Ll})(?=Creature -?\d)|(?<=^(?:Tiny|Small|Medium|Large|Huge|Gargantuan))(?=\p{Lu})/gmu, ' ')
    .split('\n')
    .filter((line) => line && !line.startsWith('{{'));
  // Pathfinder's books and pages have prose above the line with the name and the level.
  const [first = '', ...rest] = lines.slice(
    Math.max(
      0,
      lines.findLastIndex((line) => /. creature -?\d+$/i.test(line)),
    ),
  );
  const isSizeBelow = rest.some((line) => SIZE.test(line));
  const [title, ...after] = isSizeBelow ? [first, ...rest] : [...first.split(SIZE), ...rest];
  const type = after.join(' ');
  const name = title
    .replace(/\s*\(?\b(?:creature|CR|level) ?-?\d.*$/i, '')
    .replace(/[ ,;:-]+$/, '')
    .slice(0, 200);
  const isShouted = name === name.toUpperCase();
  return {
    name:
      (isShouted ? name.toLowerCase().replace(/(?<=^|[ -])\p{L}/gu, (letter) => letter.toUpperCase()) : name) ||
      undefined,
    size: SIZE.exec(type)?.[1].toLowerCase() as Size | undefined,
    type,
  };
}

function faceOf(name: string, type: string): Face | undefined {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const ofWord = (word: string): Face | undefined =>
    FACES.find((face) => face === word) ?? (Object.hasOwn(FACES_OF_TYPES, word) ? FACES_OF_TYPES[word] : undefined);
  const ofMonster = (words: string): Face | undefined =>
    MONSTERS.find((monster) => lettersOf(monster.name) === words)?.face;
  // The last word says most: a giant rat is a rat.
  const ofName = wordsOf(name)
    .reverse()
    .map((word) => ofMonster(word) ?? ofWord(word));
  return [ofMonster(lettersOf(name)), ...ofName, ...wordsOf(type).map(ofWord)].find(Boolean);
}

/** Gathers a creature's senses, entry by entry. */
class SenseList {
  readonly senses: Record<string, number | true> = {};
  readonly unread: string[] = [];
  isBlind = false;
  readonly #known: ReadonlyMap<string, Sense>;

  constructor(rules: Ruleset) {
    const all = [...rules.senses.senses.values()];
    const named = all.flatMap((sense) => [sense.id, sense.name].map((name) => [lettersOf(name), sense] as const));
    const others = Object.entries(OTHER_NAMES).flatMap(([name, id]) =>
      all.filter((sense) => sense.id === id).map((sense) => [name, sense] as const),
    );
    this.#known = new Map([...others, ...named]);
  }

  senseAtStartOf(entry: string): Sense | undefined {
    return this.#known.get(lettersOf(entry.split(/[\d(,;]/)[0].replace(/^superior /i, '')));
  }

  add(entry: string): void {
    if (/^(no vision|blind)$/i.test(entry)) return void (this.isBlind = true);
    const sense = this.senseAtStartOf(entry);
    const feet = Number(RANGE.exec(entry)?.[1].replaceAll(',', ''));
    const mayLackRange = sense && (!sense.ranged || (/darkvision/i.test(sense.id) && !/\d/.test(entry)));
    if (!sense || !(feet > 0 || mayLackRange)) return void this.unread.push(entry);
    this.senses[sense.id] = sense.ranged && feet > 0 ? feet : true;
    const rest = entry
      .replace(/^[^\d(]*/, '')
      .replace(RANGE, '')
      .replace(sense.works === 'by-sight' || sense.works === 'without-sight' ? /\(precise\)/i : /\(imprecise\)/i, '')
      .replace(
        /\((?:blind|can['’]t see) beyond th(?:is|at) (?:radius|range|distance)\)/i,
        () => ((this.isBlind = true), ''),
      )
      .replace(/\((?:unimpeded by|penetrates) magical darkness\)/i, () => (this.pierceDarkness(), ''));
    if (/[\p{L}\d]/u.test(rest)) this.unread.push(`${sense.name}: ${rest.trim()}`);
  }

  pierceDarkness(): void {
    const { darkvision } = this.senses;
    if (typeof darkvision === 'number') this.senses.devilsight ??= darkvision;
  }
}

/** Reads a creature's name, size, senses and Perception. It knows the senses of the ruleset, and names any other. */
export function readStatBlock(pasted: string, rules: Ruleset = rulesetOf(DEFAULT_RULES)): StatBlock {
  const whole = plainText(pasted);
  const start = startOfSenses(whole);
  if (start < 0)
    throw new InputError(
      'This has no line of senses, such as "Senses darkvision 60 ft." or "Perception +7; darkvision".',
    );
  const sensesEnd = whole.indexOf('\n', start);
  const second = sensesEnd < 0 ? -1 : whole.slice(sensesEnd).search(NEXT_BLOCK);
  const text = second < 0 ? whole : whole.slice(0, sensesEnd + second);
  const list = new SenseList(rules);
  const line = sensesIn(text.slice(start), (each) => list.senseAtStartOf(each) !== undefined);
  const { passive, sign, bonus } =
    (PERCEPTION.exec(line) ?? PERCEPTION.exec(PATHFINDER_LINE.exec(text.slice(0, start))?.[0] ?? ''))?.groups ?? {};
  const score = passive ? Number(passive) : DEFAULT_PERCEPTION + Number(`${sign}${bonus}`);
  const perception = score >= -100 && score <= 1000 ? score : undefined;
  // A comma inside brackets or inside a number parts nothing.
  for (const entry of line.replace(PERCEPTION, ';').split(/(?:;|,(?!\d{3}\b)|(?<=ft\.?|feet) and )(?![^(]*\))/i))
    if (/[\p{L}\d]/u.test(entry) && !/^none\.?$/i.test(entry.trim())) list.add(entry.trim());
  if (/\bdevil['’]s sight[.:]/i.test(text)) list.pierceDarkness();

  const { darkvision, greaterDarkvision, ...others } = list.senses;
  const isPathfinder = bonus !== undefined;
  const inborn = darkvision === true ? 'darkvision' : isPathfinder ? undefined : TRAITS[darkvision];
  const trait = greaterDarkvision === true ? 'superior-darkvision' : inborn;
  const senses = {
    ...(darkvision && !inborn && { darkvision }),
    ...(typeof greaterDarkvision === 'number' && { greaterDarkvision }),
    ...others,
  };
  const { name, size, type } = headOf(text.slice(0, start));
  const face = faceOf(name ?? '', type);
  const creature = {
    name: name ?? 'Creature',
    size: size ?? 'medium',
    ...(face && { face }),
    ...(perception !== undefined && { perception }),
    ...(trait && { trait }),
    ...(Object.keys(senses).length > 0 && { senses }),
    ...(list.isBlind && { conditions: ['blinded'] }),
    ...(/\bfly \d+ ft\.? \(hover\)/i.test(text) && { touching: 'air' }),
  };
  const notes = [
    ...list.unread.map((entry) => `Not understood: ${quote(entry)}.`),
    ...(second < 0 ? [] : ['It holds more than one stat block, and only the first was read.']),
    ...(size ? [] : ['It gives no size, so it is medium.']),
    ...(perception === undefined ? [`It gives no Perception, so that is ${DEFAULT_PERCEPTION}.`] : []),
  ];
  return { creature, notes };
}
