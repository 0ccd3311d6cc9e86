// The campaign file's JSON Schema: a scene's fields, split between the campaign and its maps, and the links.
import { z } from 'zod';
import { CAMPAIGN_FORMAT, linkSchema } from '../../src/formats/torchlit/campaign.ts';
import { LIMITS, SHARED_SETTINGS } from '../../src/scene/index.ts';
import { sceneJsonSchema } from './scene-schema.ts';

type Node = z.core.JSONSchema.JSONSchema;
type Fields = Record<string, Node>;

const ONCE: readonly string[] = ['$schema', 'format', 'version', ...SHARED_SETTINGS];

function split({ properties = {} }: Node): { once: Fields; ofMap: Fields } {
  const part = (isOnce: boolean): Fields =>
    Object.fromEntries(Object.entries(properties as Fields).filter(([field]) => ONCE.includes(field) === isOnce));
  return { once: part(true), ofMap: part(false) };
}

/** A scene's checks of names, which hang on its `packs` and `sources`, as those of a campaign. */
function nameChecks(scene: Node): Node {
  if (typeof scene.else !== 'object') return {};
  const { once, ofMap } = split(scene.else);
  const properties = { ...once, maps: { items: { properties: ofMap } } };
  return { if: scene.if, else: { properties, ...nameChecks(scene.else) } };
}

function linkNode(pin: Fields): Node {
  const link = z.toJSONSchema(linkSchema, { io: 'input', target: 'draft-7' }) as Node;
  const { id, secret, ends } = link.properties as Fields;
  const end = ends.items as Node;
  const { link: _link, ...ofPin } = pin;
  const kind = { ...pin.kind, enum: pin.kind.enum?.filter((word) => word !== 'note'), default: 'stairs' };
  const map = { ...id, description: 'The id of the map that it is on.' };
  const properties = {
    id: { ...id, description: 'Unique among the links.' },
    kind,
    secret: { ...secret, description: 'Players neither see nor take it.' },
    ends: { ...ends, description: 'Its one or two places.', items: { ...end, properties: { map, ...ofPin, kind } } },
  };
  return { type: 'object', properties, required: link.required, additionalProperties: false };
}

export function campaignJsonSchema(): Node {
  const scene = sceneJsonSchema();
  const { once, ofMap } = split(scene);
  const pin = (ofMap.pins.items as Node).properties as Fields;
  const map: Node = {
    type: 'object',
    properties: { id: { ...pin.id, description: 'Unique among the maps.' }, ...ofMap },
    required: ['id'],
    additionalProperties: false,
    anyOf: scene.anyOf,
  };
  return {
    $schema: scene.$schema,
    title: 'Torchlit campaign',
    description: 'Several maps with one party, one ruleset and one clock.',
    type: 'object',
    properties: {
      ...once,
      format: { const: CAMPAIGN_FORMAT, description: 'Marks the file as a Torchlit campaign.' },
      name: { ...ofMap.name, description: "The campaign's name." },
      maps: { type: 'array', description: 'Its maps, in order.', items: map, minItems: 1, maxItems: LIMITS.maps },
      links: { type: 'array', description: 'Stairs and the like between its maps.', items: linkNode(pin) },
    },
    required: ['format', 'version', 'maps'],
    additionalProperties: false,
    ...nameChecks(scene),
  };
}
