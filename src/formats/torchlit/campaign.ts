// The campaign's file: what is shared once, the maps as scenes, and the links between them.
import { z } from 'zod';
import { checkNames } from '../../rules/index.ts';
import {
  type CampaignData,
  type CampaignMap,
  campaignOf,
  checkLinks,
  checkMapCount,
  checkOneMapEach,
  checkShape,
  createScene,
  InputError,
  LIMITS,
  LINK_KINDS,
  ownPart,
  type Pin,
  pinSchema,
  plainWord,
  quote,
  settingsSchema,
  SHARED_SETTINGS,
  sharedPart,
  unknownWord,
} from '../../scene/index.ts';
import { Campaign } from '../../simulation/index.ts';
import { giveIds, readItems } from '../items.ts';
import { entriesOf, JsonList, longList } from '../json/read.ts';
import { type JsonField, listLines, objectList, writeJson } from '../json/write.ts';
import { checkLimit, type JsonReader, picked, reworded } from '../opened.ts';
import { inLine } from './pack.ts';
import { checkVersion, fileSchema, finishScene, parseScene, startScene, VERSION } from './read.ts';
import { contentFields, endsInOrder, isEnd, settingsFields } from './write.ts';

export const CAMPAIGN_FORMAT = 'torchlit-campaign';

const headerSchema = z.object({
  format: z.string().overwrite(plainWord).pipe(z.literal(CAMPAIGN_FORMAT)),
  version: z.int().min(1),
});

const { id } = pinSchema.shape;
const onceEach = <Value>(value: Value): Record<(typeof SHARED_SETTINGS)[number], Value> =>
  Object.fromEntries(SHARED_SETTINGS.map((field) => [field, value])) as never;

const campaignSchema = settingsSchema.pick({ name: true, ...onceEach(true as const) }).extend({
  $schema: z.string().optional(),
  ...headerSchema.shape,
  maps: longList,
  links: longList.optional(),
});

const mapSchema = fileSchema
  .omit({ $schema: true, format: true, version: true })
  .extend({ id, ...onceEach(z.never('belongs to the campaign, which holds it once for all maps').optional()) });

const linkKind = z.string().overwrite(plainWord).pipe(z.enum(LINK_KINDS));
export const linkSchema = z.strictObject({
  id,
  kind: linkKind.default('stairs'),
  secret: z.boolean().optional(),
  ends: z
    .array(pinSchema.omit({ link: true }).extend({ map: id, id: id.optional(), kind: linkKind.optional() }))
    .min(1)
    .max(2),
});

/** By map, the pins that the links' ends become. */
function endsIn(links: Iterable<unknown> | undefined, mapIds: readonly string[]): Map<string, Partial<Pin>[]> {
  const pins = new Map(mapIds.map((map): [string, Partial<Pin>[]] => [map, []]));
  const seen = new Set<string>();
  for (const [{ id: link, ends, ...both }, place] of entriesOf(links, linkSchema, 'links')) {
    if (seen.has(link)) throw new InputError(`${place}.id: ${quote(link)} is used twice`);
    seen.add(link);
    ends.forEach(({ map, ...end }, index) => {
      const there = pins.get(map);
      if (!there) throw new InputError(`${place}.ends[${index}].map: ${unknownWord('map', map, mapIds)}`);
      there.push({ ...both, ...end, link });
    });
  }
  return pins;
}

function dataOf(file: z.output<typeof campaignSchema>): CampaignData {
  if (file.maps.length === 0) throw new InputError('maps: is empty, and a campaign needs at least one');
  checkMapCount(file.maps.length);
  checkLimit('campaign', 'links', file.links?.length ?? 0, LIMITS.maps * LIMITS.pins);
  const shared = sharedPart(file);
  checkNames(createScene({ ...shared, grid: { width: 1, height: 1 } } as z.input<typeof settingsSchema>));
  const files =
    file.maps instanceof JsonList
      ? Array.from(file.maps.objects(), (json) => json.read(mapSchema))
      : Array.from(file.maps as unknown[], (json, index) => checkShape(mapSchema, json, `maps[${index}]`));
  const ids = files.map((map) => map.id);
  const twice = ids.findIndex((map, index) => ids.indexOf(map) < index);
  if (twice >= 0) throw new InputError(`maps[${twice}].id: ${quote(ids[twice])} is used twice`);
  const ends = endsIn(file.links, ids);
  const inMap = <Result>(index: number, work: () => Result): Result =>
    reworded(work, (message) => `In the map ${quote(ids[index])}: ${message}`);

  let cells = 0;
  const scenes = files.map((map, index) => {
    const scene = inMap(index, () => startScene({ ...map, ...shared } as never));
    // Open floor takes no room in a file, so the file's size does not bound it.
    checkLimit('campaign', 'cells', (cells += scene.terrain.length), LIMITS.campaignCells);
    scene.pins = inMap(index, () =>
      readItems('pins', [...scene.pins.map(withoutBlankId), ...(ends.get(map.id) ?? [])]),
    );
    return scene;
  });
  giveIds(...scenes);
  const maps = scenes.map((scene, index) => ({ id: ids[index], scene }));
  checkOneMapEach(maps);
  const creatures = scenes.flatMap((scene) => scene.creatures);
  scenes.forEach((scene, index) => inMap(index, () => finishScene(scene, files[index] as never, creatures)));
  checkLinks(scenes.flatMap(({ pins }) => pins));
  return { name: file.name, maps };
}

const withoutBlankId = (pin: Pin): Partial<Pin> => ({ ...pin, id: pin.id || undefined });

/** Checks a parsed campaign file or scene file, and gives its campaign. The file is left as it is. */
export function parseCampaign(json: unknown): Campaign {
  const isCampaign =
    typeof json === 'object' &&
    json !== null &&
    ('maps' in json || headerSchema.shape.format.safeParse((json as { format?: unknown }).format).success);
  if (!isCampaign) return new Campaign(campaignOf(parseScene(json)));
  checkVersion(checkShape(headerSchema, json));
  return new Campaign(dataOf(checkShape(campaignSchema, json)));
}

export const campaignReader: JsonReader = {
  format: 'campaign',
  recognises(file) {
    const { format } = file.read(z.object({ format: z.unknown().optional() }));
    return (
      headerSchema.shape.format.safeParse(format).success ||
      (file.has('maps') && (file.has('version') || file.has('links')))
    );
  },
  read(file, { level, creature }) {
    checkVersion(file.read(headerSchema));
    const campaign = dataOf(file.read(campaignSchema));
    const maps = campaign.maps.map((map) => ({ id: map.id, name: map.scene.settings.name ?? map.id }));
    const wanted = level === undefined ? undefined : picked(maps, level);
    if (level !== undefined && !wanted)
      throw new InputError(
        unknownWord(
          'map',
          level,
          maps.map(({ name }) => name),
        ),
      );
    const isWanted = (map: CampaignMap): boolean =>
      wanted ? map.id === wanted.id : map.scene.creatures.some((one) => one.id === creature);
    const { id: map, scene } = campaign.maps.find(isWanted) ?? campaign.maps[0];
    return { scene, campaign, maps, map };
  },
};

function linksOf({ maps }: CampaignData): object[] {
  const ends = new Map<string, (Pin & { map: string })[]>();
  for (const { id: map, scene } of maps) {
    const pins = endsInOrder(scene.pins);
    for (const pin of pins) ends.set(pin.link as string, [...(ends.get(pin.link as string) ?? []), { ...pin, map }]);
  }
  return [...ends.keys()].sort().map((link) => {
    const pins = ends.get(link) ?? [];
    const [{ kind }, secret] = [pins[0], pins.every((pin) => pin.secret) || undefined];
    const endOf = (pin: (typeof pins)[number]): object => ({
      map: pin.map,
      cell: pin.cell,
      id: pin.id,
      kind: pin.kind === kind ? undefined : pin.kind,
      name: pin.name,
      text: pin.text,
      secret: secret ? undefined : pin.secret,
    });
    return { id: link, kind, secret, ends: pins.map(endOf) };
  });
}

/** The bytes of a campaign file. Equal campaigns give equal bytes. */
export function writeCampaign(campaign: CampaignData): Uint8Array {
  const { name, maps } = campaign;
  const creatures = maps.flatMap(({ scene }) => scene.creatures);
  const fieldsOfMap = ({ id: map, scene }: CampaignMap): JsonField[] => [
    ['id', JSON.stringify(map)],
    ...settingsFields(ownPart(scene.settings)),
    ...contentFields({ ...scene, pins: scene.pins.filter((pin) => !isEnd(pin)) }, creatures),
  ];
  const links = linksOf(campaign);
  return writeJson([
    ['format', `"${CAMPAIGN_FORMAT}"`],
    ['version', String(VERSION)],
    ...settingsFields({ name, ...sharedPart(maps[0].scene.settings) }),
    ['maps', objectList(maps.map(fieldsOfMap))],
    ...(links.length > 0 ? [['links', listLines(links, inLine)] as const] : []),
  ]);
}
