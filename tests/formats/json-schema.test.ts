// This checks the built file. `npm test` builds it first.
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { parseCampaign, parseScene, writeCampaign } from '../../src/index.ts';

const schema = JSON.parse(readFileSync('dist/page/scene.schema.json', 'utf8'));
const validate = new Ajv({ strict: false }).compile(schema);
const campaignSchema = JSON.parse(readFileSync('dist/page/campaign.schema.json', 'utf8'));
const validateCampaign = new Ajv({ strict: false }).compile(campaignSchema);
function faultsOf(file) {
  const check = file.format === 'torchlit-campaign' ? validateCampaign : validate;
  return check(file) ? [] : check.errors;
}
const sceneWith = (fields) => ({ format: 'torchlit', version: 1, terrain: ['..', '.#'], ...fields });

const files = import.meta.glob(
  ['../../assets/examples/*.json', '../../assets/campaigns/*.json', '../fixtures/releases/*/*.torchlit.json'],
  {
    eager: true,
    import: 'default',
  },
);
const topics = import.meta.glob('../fixtures/cases/*.json', { eager: true, import: 'default' });

test.each(Object.entries(files))('accepts %s', (_, scene) => {
  expect(faultsOf(scene)).toEqual([]);
});

test.each(Object.entries(topics))('accepts the scenes of %s', (_, cases) => {
  expect(cases.flatMap(({ name, scene }) => faultsOf(scene).map((fault) => ({ name, ...fault })))).toEqual([]);
});

test("accepts a scene's own source, a colour in capitals, no picture and a pointer to itself", () => {
  const lights = [{ source: 'glow-worm', at: [0, 0], color: '#FFB347' }];
  const scene = sceneWith({
    $schema: 'scene.schema.json',
    sources: { 'glow-worm': { dim: 5 } },
    lights,
    picture: null,
  });
  expect(faultsOf(scene)).toEqual([]);
  expect(parseScene(scene).lights).toHaveLength(1);
});

test.each([
  { ambiant: 'dim' },
  { ambient: 'dimm' },
  { rules: 'fullplait' },
  { version: 2 },
  { terrain: ['.x'] },
  { terrain: undefined, grid: { width: 3 } },
  { exactAmbient: { '5e': 50 } },
  { houseRules: { chase: { nothing: 1 } } },
  { walls: [{ from: [0, 0], to: [1, 0], kind: 'dor' }] },
  { walls: [{ from: [0], to: [1, 0] }] },
  { walls: [{ from: [0, 0, 0], to: [1, 0] }] },
  { lights: [{ source: 'tourch', at: [0, 0] }] },
  { lights: [{ source: 'torch' }] },
  { lights: [{ at: [0, 0], cone: { angle: 30, focus: 2 } }] },
  { zones: [{ kind: 'fog' }] },
  { zones: [{ rect: [0, 0, 1, 1] }] },
  { creatures: [{ cell: [0, 0], senses: { drakvision: 60 } }] },
  { creatures: [{ cell: [0, 0], gear: ['tinted-glases'] }] },
])('rejects %j, as the reader does', (fields) => {
  const scene = JSON.parse(JSON.stringify(sceneWith(fields)));
  expect(validate(scene)).toBe(false);
  expect(() => parseScene(scene)).toThrow(expect.objectContaining({ name: 'InputError' }));
});

test('describes every field, and offers the built-in sources', () => {
  const bare = (node, place) => [
    ...Object.entries(node?.properties ?? {}).flatMap(([name, child]) => [
      ...(child.description ? [] : [`${place}.${name}`]),
      ...bare(child, `${place}.${name}`),
    ]),
    ...[node?.items, node?.additionalProperties, node?.anyOf?.find(({ type }) => type === 'object')]
      .filter(Boolean)
      .flatMap((child) => bare(child, place)),
  ];
  expect([bare(schema, ''), bare(campaignSchema, '')]).toEqual([[], []]);
  expect(schema.properties.lights.items.properties.source.anyOf[0].enum).toContain('bullseye-lantern');
});

describe("a campaign's schema", () => {
  const campaignWith = (fields, map = {}) => ({
    format: 'torchlit-campaign',
    version: 1,
    maps: [{ id: 'hall', terrain: ['..'], ...map }],
    ...fields,
  });
  const end = { map: 'hall', cell: [0, 0] };

  test('accepts every scene as a campaign writes it, and the names of its own packs and sources', () => {
    const own = {
      packs: [{ id: 'mine', extends: '5e', senses: { heat: { sees: 2 } } }],
      sources: { moss: { dim: 5 } },
    };
    const map = { creatures: [{ cell: [0, 0], senses: { heat: 5 } }], lights: [{ source: 'moss', at: [0, 0] }] };
    for (const file of [...Object.values(files), campaignWith({ ...own, rules: 'mine' }, map)])
      expect(faultsOf(JSON.parse(new TextDecoder().decode(writeCampaign(parseCampaign(file)))))).toEqual([]);
  });

  test.each([
    [{ maps: [] }],
    [{ ambient: 'dim' }],
    [{ rules: 'fullplait' }],
    [{ links: [{ id: 'up', ends: [end, end, end] }] }],
    [{ links: [{ id: 'up', kind: 'note', ends: [end] }] }],
    [{ links: [{ id: 'up', ends: [{ cell: [0, 0] }] }] }],
    [{}, { id: undefined }],
    [{}, { terrain: undefined }],
    [{}, { clock: 6 }],
    [{}, { lights: [{ source: 'tourch', at: [0, 0] }] }],
    [{}, { creatures: [{ cell: [0, 0], senses: { drakvision: 60 } }] }],
  ])('rejects %j with a map of %j, as the reader does', (fields, map = {}) => {
    const file = JSON.parse(JSON.stringify(campaignWith(fields, map)));
    expect(validateCampaign(file)).toBe(false);
    expect(() => parseCampaign(file)).toThrow(expect.objectContaining({ name: 'InputError' }));
  });
});
