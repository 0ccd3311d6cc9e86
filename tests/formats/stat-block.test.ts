import { expect, test } from 'vitest';
import { isStatBlock, readStatBlock } from '../../src/formats/index.ts';
import { rulesOf } from '../../src/rules/index.ts';
import { settingsOf } from '../rules/support.ts';

const OF_2014 = `Cave Lurker
Large monstrosity, unaligned
Armor Class 14 (natural armor)
Speed 30 ft., climb 30 ft.
Skills Perception +4, Stealth +6
Senses blindsight 10 ft., darkvision 60 ft., passive Perception 14
Languages —
Challenge 2 (450 XP)
Keen Senses. It hears a Small creature from afar.`;
const LURKER = { name: 'Cave Lurker', size: 'large', perception: 14, trait: 'darkvision', senses: { blindsight: 10 } };

test.each([
  ['as it is', (text) => text],
  ['with CRLF and a byte order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['with no-break spaces', (text) => text.replaceAll(' ', '\u00a0')],
  ['with blank lines and indents', (text) => `\n  ${text.replaceAll('\n', ' \n\n\t')}`],
  ['on one line', (text) => text.replaceAll('\n', ' ')],
  ['in capitals', (text) => text.toUpperCase()],
  ['in a narrow column', (text) => text.replace('darkvision 60 ft., passive ', 'dark-\nvision 60\nft., passive\n')],
  [
    'with a line for each sense',
    (text) => text.replace('Senses ', 'Senses\n').replace(', darkvision 60 ft., p', '\nDarkvision 60 ft.\nP'),
  ],
  [
    'as Markdown',
    (text) =>
      `___\n> ## ${text
        .replace(/\n(Senses|Skills|Languages)/g, '\n- **$1:**')
        .replace('blindsight', '[blindsight](x.md)')
        .replaceAll('\n', '\n> ')}`,
  ],
  ['with other feet', (text) => text.replace('10 ft., darkvision 60 ft.', "10ft, darkvision 60'")],
  [
    'in the layout of 2024',
    (text) =>
      text
        .replace('Armor Class', 'AC')
        .replace(/Senses b.*/, 'Senses Blindsight 10 ft., Darkvision 60 ft.; Passive Perception 14'),
  ],
])('a block reads the same %s', (_, pasted) => {
  expect(readStatBlock(pasted(OF_2014))).toEqual({ creature: LURKER, notes: [] });
});

const withSenses = (line, rules?) => readStatBlock(`Thing\nMedium or Small Humanoid\n${line}\nLanguages Common`, rules);

test.each([
  ['Senses darkvision 90 ft., passive Perception 16', { senses: { darkvision: 90 }, perception: 16 }],
  ['Senses truesight 1,000 ft., passive Perception 9', { senses: { truesight: 1000 }, perception: 9 }],
  [
    'Senses blindsight 60 ft. (blind beyond this radius), passive Perception 8',
    { senses: { blindsight: 60 }, conditions: ['blinded'], perception: 8 },
  ],
  [
    'Senses Darkvision 120 ft. (unimpeded by magical Darkness); Passive Perception 11',
    { trait: 'superior-darkvision', senses: { devilsight: 120 }, perception: 11 },
  ],
  ['Perception +2; darkvision', { trait: 'darkvision', perception: 12 }],
  ['Perception –1', { perception: 9 }],
  [
    'Perception +15; greater darkvision, tremorsense (imprecise) 30 feet',
    { trait: 'superior-darkvision', senses: { tremorsense: 30 }, perception: 25 },
  ],
  [
    'Perception +7; low-\nlight vision, scent\n(imprecise) 30 feet',
    { senses: { lowLight: true, scent: 30 }, perception: 17 },
  ],
  [
    'Perception +4; echolocation (precise) 20 feet, no vision',
    { senses: { blindsight: 20 }, conditions: ['blinded'], perception: 14 },
  ],
  ['Init +6; Senses darkvision 60 ft.; Perception +4', { senses: { darkvision: 60 }, perception: 14 }],
])('%s', (line, fields) => {
  expect(withSenses(line)).toEqual({ creature: { name: 'Thing', size: 'medium', ...fields }, notes: [] });
});

test.each([
  ['Perception +4; lifesense 60 feet, darkvision', 'lifesense 60 feet'],
  ['Perception +4; scent (precise) 30 feet', 'scent: (precise)'],
  ['Perception +4 (+6 to find traps); darkvision', '(+6 to find traps)'],
  ['Senses darkvision 18 m, passive Perception 9', 'darkvision 18 m'],
  ['Senses blindsight 30 ft. or 10 ft. while deafened, passive Perception 9', 'blindsight: or 10 ft. while deafened'],
])('of "%s", what is not understood is named', (line, part) => {
  expect(withSenses(line).notes).toEqual([`Not understood: "${part}".`]);
});

test("a sense of the scene's own pack is understood", () => {
  const rules = rulesOf(
    settingsOf('old', { packs: [{ id: 'old', extends: '5e', senses: { infravision: { sees: 1 } } }] }),
  );
  expect(withSenses('Senses infravision 60 ft., passive Perception 9', rules).creature.senses).toEqual({
    infravision: 60,
  });
});

test("Pathfinder's head gives the name, the size and a face", () => {
  const { creature } = readStatBlock(
    'TINY RAT KING CREATURE –1\nUNCOMMON\nCE\nSMALL\nBEAST\nPerception +2\nSkills Stealth +5',
  );
  expect(creature).toEqual({ name: 'Tiny Rat King', size: 'small', face: 'rat', perception: 12 });
});

test('what is missing is said, and other text is refused', () => {
  expect(readStatBlock('Senses darkvision 60 ft.').notes).toEqual([
    'It gives no size, so it is medium.',
    'It gives no Perception, so that is 10.',
  ]);
  expect(() => readStatBlock('###\n#.#')).toThrow('no line of senses');
  expect([OF_2014, '###\n#.#', '{ "senses": {} }'].map(isStatBlock)).toEqual([true, false, false]);
});

test.each([
  [
    'Thing\nLarge Aberration\nSenses\nDarkvision 60 ft.\nLifesense 30 ft.\nPassive Perception 14',
    { perception: 14, trait: 'darkvision' },
    /Lifesense/,
  ],
  [
    'Thing\nLarge Beast\nSenses\nKeen Smell\nDarkvision 60 ft.\nPassive Perception 12',
    { trait: 'darkvision' },
    /Keen Smell/,
  ],
  [
    'Thing Creature 3\nLarge Fiend\nPerception +9; aura sense 30 feet, darkvision',
    { trait: 'darkvision' },
    /aura sense/,
  ],
  [
    'Fiend\nLarge Fiend\nSenses Darkvision 120 ft. (unimpeded by magical\nDarkness); Passive Perception 18',
    { perception: 18, senses: { devilsight: 120 } },
    /^$/,
  ],
  ['Hound\nSmall Animal\nPerception +7\nSenses Low-Light Vision', { perception: 17 }, /^$/],
  [
    'Blob Creature 1\nSmall Ooze\nPerception +7; darkvision\nmotion sense A blob feels motion 60 feet',
    { trait: 'darkvision' },
    /motion sense/,
  ],
  [
    'Hound\nHounds have large teeth.\nHound Creature 1\nMedium Animal\nPerception +7',
    { name: 'Hound', size: 'medium' },
    /^$/,
  ],
  [
    'Elite | Normal | Weak\nMud RunnerCreature -1\nSmallGoblinHumanoid\nPerception +2',
    { name: 'Mud Runner', size: 'small' },
    /^$/,
  ],
  [
    "{{monster,frame\n## Sneak Legacy This doesn't reflect the latest rules.\nSmall humanoid\nSenses passive Perception 9",
    { name: 'Sneak' },
    /^$/,
  ],
  [
    'Bat\nTiny beast\n\x1b[32mSenses blindsight 60 ft., passive Perception 11\x1b[0m',
    { senses: { blindsight: 60 } },
    /^$/,
  ],
])('reads %j', (text, creature, notes) => {
  const read = readStatBlock(text);
  expect([read.creature, read.notes.join()]).toEqual([expect.objectContaining(creature), expect.stringMatching(notes)]);
});

test('of two blocks, only the first is read', () => {
  const imp =
    "Sprite\nTiny fiend (devil), lawful evil\nSpeed fly 40 ft. (hover)\nSenses darkvision 120 ft.\nDevil's Sight. It sees.";
  const { creature, notes } = readStatBlock(`${OF_2014}\n${imp}`);
  expect([creature, notes]).toEqual([readStatBlock(OF_2014).creature, [expect.stringContaining('only the first')]]);
});
