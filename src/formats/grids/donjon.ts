import { z } from 'zod';
import { checkCount, checkShape, checkSize, counted, InputError, quote } from '../../scene/index.ts';
import { type Doubt, MapBuilder, named } from '../importing/builder.ts';
import { entriesOf, longList } from '../json/read.ts';
import type { JsonReader, ReadMap, TextReader } from '../opened.ts';
import { addDoorway, addNote, addStairs, type Doorway } from './doorway.ts';
import { linesOf } from './text-maps.ts';

const SCALE: Doubt = ['The file gives no scale; a cell was taken as 5 ft.', 'Make a cell 10 ft'];

function finish(map: MapBuilder, doorways: readonly Doorway[]): ReadMap {
  for (const doorway of doorways) addDoorway(map, doorway, 'cells');
  map.guess(SCALE, { type: 'configure', set: { grid: { feetPerCell: 10 } } });
  return map.finish();
}

const bit = (position: number): z.ZodDefault<z.ZodInt> => z.int().default(2 ** position);

const fileSchema = z.object({
  cells: longList,
  cell_bit: z
    .object({
      room: bit(1),
      corridor: bit(2),
      arch: bit(16),
      door: bit(17),
      locked: bit(18),
      trapped: bit(19),
      secret: bit(20),
      portcullis: bit(21),
      stair_down: bit(22),
      stair_up: bit(23),
    })
    .prefault({}),
  settings: z.object({ name: z.string().nullish() }).nullish(),
  rooms: longList.nullish(),
});

/** The first is null, and one that tells nothing readable gets no note. */
const roomSchema = z
  .object({
    id: z.union([z.string(), z.number()]),
    north: z.number(),
    south: z.number(),
    west: z.number(),
    east: z.number(),
    contents: z.object({ detail: z.record(z.string(), z.unknown()).nullish() }),
  })
  .nullable()
  .catch(null);

function kindOf(cell: number, bits: z.output<typeof fileSchema>['cell_bit']): Doorway['kind'] | undefined {
  if (cell & bits.secret) return 'secret-door';
  if (cell & bits.portcullis) return 'portcullis';
  if (cell & (bits.door | bits.locked | bits.trapped)) return 'door';
  return cell & bits.arch ? 'archway' : undefined;
}

export const donjonReader: JsonReader = {
  format: 'donjon',
  recognises: (json) => json.has('cells') && (json.has('cell_bit') || json.has('rooms')),
  read(json) {
    const { cells, cell_bit: bits, settings, rooms } = json.read(fileSchema);
    const [firstRow = []] = cells;
    const width = checkShape(longList, firstRow, 'cells[0]').length;
    checkSize(width, cells.length);
    const map = new MapBuilder({ ...named(settings?.name), grid: { width, height: cells.length } });
    const { terrain } = map.scene;
    const doorways: Doorway[] = [];
    let y = 0;
    for (const [row, place] of entriesOf(cells, longList, 'cells')) {
      if (row.length !== width) throw new InputError(`${place}: has ${counted(row.length, 'cell')}, not ${width}`);
      (row as unknown as number[]).forEach((cell, x) => {
        if (!Number.isInteger(cell)) throw new InputError(`${place}[${x}]: must be a whole number`);
        const kind = kindOf(cell, bits);
        if (kind) checkCount('walls', doorways.push({ x, y, kind, locked: (cell & bits.locked) !== 0 }));
        if (cell & (bits.stair_down | bits.stair_up))
          addStairs(map, [x, y], 'cells', cell & bits.stair_up ? 'Up' : 'Down');
        terrain[y * width + x] = kind || cell & (bits.room | bits.corridor) ? 0 : 1;
      });
      y++;
    }
    for (const [room, place] of entriesOf(rooms, roomSchema, 'rooms')) {
      const lines = Object.values(room?.contents.detail ?? {})
        .flat()
        .filter((line) => typeof line === 'string' && line !== '--');
      if (!room || lines.length === 0) continue;
      const middle = [(room.west + room.east + 1) / 2, (room.north + room.south + 1) / 2] as const;
      addNote(map, middle, `Room ${room.id}`, lines.join('\n'), place);
    }
    if (rooms?.length) map.notes.say('What the file tells of doors, corridors and wandering monsters was left out.');
    return finish(map, doorways);
  },
};

/** A spreadsheet may have saved the table again with commas or semicolons, and with quotes. */
const SEPARATOR = /[\t,;]/;
const DOOR_FIELD = /^D([SP]?)([TBLR]?)$/;
const STAIRS_FIELD = /^S(UU?|DD?)$/;
const DOOR_KINDS: Record<string, Doorway['kind']> = { '': 'door', S: 'secret-door', P: 'portcullis' };
const WAYS: Record<string, Doorway['way']> = { T: 'y', B: 'y', L: 'x', R: 'x' };

export const donjonTableReader: TextReader = {
  format: 'donjon',
  recognises: (start) => /^[\s,;"]*(F|D[SP]?[TBLR]?|S(UU?|DD?))[ "]*[\t,;\r\n]/i.test(start) || start.includes('F\tF'),
  read(bytes) {
    const lines = linesOf(bytes);
    let width = 0;
    for (const line of lines) {
      width = Math.max(width, line.split(SEPARATOR).length);
      checkSize(width, lines.length);
    }
    const map = new MapBuilder({ grid: { width, height: lines.length } });
    const terrain = map.scene.terrain.fill(1);
    const doorways: Doorway[] = [];
    lines.forEach((line, y) => {
      line.split(SEPARATOR).forEach((typed, x) => {
        const field =
          typed.length < 2 && typed !== ' ' ? typed.toUpperCase() : typed.replace(/[\s"]/g, '').toUpperCase();
        if (!field) return;
        terrain[y * width + x] = 0;
        if (field === 'F') return;
        const door = DOOR_FIELD.exec(field);
        if (door) checkCount('walls', doorways.push({ x, y, kind: DOOR_KINDS[door[1]], way: WAYS[door[2]] }));
        else if (STAIRS_FIELD.test(field)) {
          // A flight fills two cells, and the one with the doubled letter is its far end.
          if (field.length === 3) addStairs(map, [x, y], 'cells', field === 'SUU' ? 'Up' : 'Down');
        } else
          throw new InputError(`Line ${y + 1}, field ${x + 1}: ${quote(typed)} is not floor (F), a door or stairs.`);
      });
    });
    return finish(map, doorways);
  },
};
