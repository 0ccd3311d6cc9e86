import { opacityOf, polar, samePoint } from '../../geometry/index.ts';
import {
  collectRuns,
  type Creature,
  DEFAULT_DARKNESS_LEVEL,
  isDoor,
  LIMITS,
  middleOf,
  nameOf,
  type Picture,
  type Point,
  quote,
  type Run,
  type Scene,
  spaceOf,
  STEPS_PER_CELL,
  type Wall,
  type Zone,
} from '../../scene/index.ts';
import { Simulation } from '../../simulation/index.ts';
import { stemOf } from '../bytes.ts';
import { ambientGrade, type Exported, type ExportOptions, noteCommonLosses, rockFaces } from '../exporting/losses.ts';
import { coversMap, pictureOrPlan } from '../exporting/picture.ts';
import { BRIGHT_GRADE, type PlainLight, plainLights, radiantRuleset } from '../exporting/plain-lights.ts';
import { depthOf, mayStopLight, sidesAround, WallsThrough } from '../importing/lights-on-walls.ts';
import { listLines, writeJson } from '../json/write.ts';
import { Notes } from '../notes.ts';
import { tidy } from './canvas.ts';
import {
  ADJUST_DARKNESS,
  ADJUSTMENTS,
  DETECTION_MODES,
  DIRECTIONS,
  DOOR_STATES,
  DOORS,
  QUARTER_TURN,
  RESTRICTIONS,
  withinTurn,
} from './schema.ts';

/** The version whose fields are written. Later ones migrate a scene from it as they import it. */
const CORE_VERSION = '12.331';

/** Foundry rounds to whole pixels, so the first of these is taken at which no position needs rounding. */
const CELL_SIZES = [100, 128, STEPS_PER_CELL];

const EXTENSIONS: Record<Picture['type'], string> = { png: 'png', jpeg: 'jpg', webp: 'webp' };

/** Foundry's form fills these in with the vision mode, and an import does not. */
const GREY_VISION = { visionMode: 'darkvision', saturation: -1, attenuation: 0 };

type Place = (point: Point) => { x: number; y: number };

function wallOf(wall: Wall, size: number): object {
  const shut = { ...wall, open: false };
  let state: number = DOOR_STATES.closed;
  if (isDoor(wall) && (wall.open || wall.locked)) state = wall.open ? DOOR_STATES.open : DOOR_STATES.locked;
  return {
    c: [...wall.from, ...wall.to].map((cells) => cells * size),
    light: RESTRICTIONS[opacityOf(shut, 'light')],
    sight: RESTRICTIONS[opacityOf(shut, 'sight')],
    move: RESTRICTIONS[opacityOf(shut, 'movement')],
    sound: RESTRICTIONS[opacityOf(shut, 'effect')],
    dir: DIRECTIONS.indexOf(wall.oneWay),
    door: Math.max(0, (DOORS as readonly unknown[]).indexOf(wall.kind)),
    ds: state,
  };
}

const rotationOf = (light: PlainLight | undefined): number =>
  light?.cone ? withinTurn(light.cone.direction - QUARTER_TURN) : 0;

/** `edge` is the feet that Foundry adds to each radius of a token's light. */
const glowOf = ({ bright, reach, cone, color, pierces }: PlainLight, edge = 0): object => ({
  bright: bright && tidy(bright - edge),
  dim: tidy(reach - edge),
  priority: pierces,
  angle: cone?.angle ?? 360,
  color,
  alpha: 0.25,
});

/** A token has no conditions, and would show an invisible or lurking monster to the players. A hidden one gives its owner no sight. */
const isHidden = ({ hidden, player, stealth, conditions = [] }: Creature): boolean =>
  hidden === true ||
  (!player && (stealth !== undefined || conditions.includes('invisible') || conditions.includes('ethereal')));

/** In cells. */
const sideOf = (creature: Creature): number =>
  creature.size === 'tiny' ? 0.5 : spaceOf(creature).maxX - creature.cell[0];

const edgeOf = ({ settings }: Scene, creature: Creature): number => (sideOf(creature) / 2) * settings.grid.feetPerCell;

/**
 * The lights that tokens can hold: one each, burning, stopped by walls but not on one, and reaching past the token's
 * edge. A hidden token holds none.
 */
function heldLights(
  scene: Scene,
  lights: readonly PlainLight[],
  through: WallsThrough,
  notes: Notes,
): Map<Creature, PlainLight> {
  const held = new Map<Creature, PlainLight>();
  for (const light of lights) {
    const { carrier, lit, throughWalls } = light;
    if (!carrier) continue;
    const isPastEdge = (light.bright || light.reach) > edgeOf(scene, carrier);
    const isOffWalls = samePoint(light.at, middleOf(carrier)) && through.at(light.at).length === 0;
    if (lit && !throughWalls && isPastEdge && isOffWalls && !isHidden(carrier) && !held.has(carrier))
      held.set(carrier, light);
    else notes.count('carried light{s} that a token cannot hold now {stands|stand} still.');
  }
  return held;
}

/** The rules know what a trait, goggles or a potion give.  */
function darkvisionFeet(scene: Scene, creature: Creature): number {
  const held = radiantRuleset(scene)
    .senses.heldBy(creature)
    .find(({ id }) => id === 'darkvision');
  return Math.min(held?.feet ?? 0, 2 * LIMITS.side * scene.settings.grid.feetPerCell);
}

function tokenOf(scene: Scene, creature: Creature, light: PlainLight | undefined, place: Place, notes: Notes): object {
  const side = sideOf(creature);
  const { darkvision: _darkvision, ...senses } = creature.senses ?? {};
  const detectionModes = [...DETECTION_MODES].flatMap(([id, sense]) =>
    sense !== 'darkvision' && senses[sense] ? [{ id, enabled: true, range: senses[sense] }] : [],
  );
  if (
    Object.values(senses).filter(Boolean).length > detectionModes.length ||
    creature.conditions?.length ||
    creature.gear?.length
  ) {
    notes.count('creature{s} lost conditions, gear, or senses that Foundry does not have.');
  }
  if ((creature.perception ?? creature.stealth) !== undefined)
    notes.count('creature{s} lost {its|their} Perception or Stealth.');
  if (isHidden(creature) && !creature.hidden) notes.count('hiding, invisible or ethereal creature{s} became hidden.');
  if (creature.size === 'small') notes.count('small creature{s} became medium.');
  if (creature.touching && creature.touching !== 'ground') notes.count('creature{s} now {stands|stand} on the ground.');
  if (creature.portrait) notes.count('portrait{s} {was|were} left out.');
  const range = darkvisionFeet(scene, creature);
  return {
    name: nameOf(creature),
    ...place(creature.cell),
    width: side,
    height: side,
    rotation: rotationOf(light),
    hidden: isHidden(creature),
    disposition: creature.player ? 1 : 0,
    sight: { enabled: true, range, ...(range > 0 ? GREY_VISION : { visionMode: 'basic' }) },
    detectionModes,
    light: light && glowOf(light, edgeOf(scene, creature)),
  };
}

const isUnusualDarkness = ({ kind, circle, spellLevel = DEFAULT_DARKNESS_LEVEL, ...zone }: Zone): boolean =>
  kind === 'darkness' &&
  circle !== undefined &&
  (spellLevel !== DEFAULT_DARKNESS_LEVEL || zone.blocksDarkvision === false || zone.opaque === false);

/**
 * In Foundry a light on a wall shines on both sides, so it is moved a pixel or two to the side that it lights here.
 * Its flags keep the exact place, for when the file comes back.
 */
function offWall(at: Point, through: WallsThrough, place: Place): object {
  const { x, y } = place(at);
  const side = sidesAround(at, through.at(at)).at(-1);
  if (!side) return { x, y };
  const movedTo = polar([x, y], side.direction, depthOf(side)).map(Math.round);
  return { x: movedTo[0], y: movedTo[1], flags: { torchlit: { movedFrom: [x, y], movedTo } } };
}

export function writeFoundry(scene: Scene, options: ExportOptions): Exported {
  const { grid, name } = scene.settings;
  const notes = new Notes();
  const walls = [...rockFaces(scene, notes), ...scene.walls];
  const lights = plainLights(scene, notes);
  const darkness = scene.zones.flatMap(({ kind, circle, spellLevel = DEFAULT_DARKNESS_LEVEL }) =>
    kind === 'darkness' && circle ? [{ ...circle, spellLevel }] : [],
  );
  const through = new WallsThrough([...lights, ...darkness].map(({ at }) => at));
  for (const wall of walls) if (mayStopLight(wall)) through.add(wall);
  const held = heldLights(scene, lights, through, notes);
  const points = [...walls.flatMap(({ from, to }) => [from, to]), ...[...lights, ...darkness].map(({ at }) => at)];
  const size = CELL_SIZES.find((pixels) =>
    points.every(([x, y]) => (x * pixels) % 1 === 0 && (y * pixels) % 1 === 0),
  ) as number;
  const place: Place = ([x, y]) => ({ x: x * size, y: y * size });

  const standing = [
    ...lights
      .filter((light) => !light.carrier || held.get(light.carrier) !== light)
      .map((light) => ({
        name: light.name,
        ...(light.throughWalls ? place(light.at) : offWall(light.at, through, place)),
        rotation: rotationOf(light),
        walls: !light.throughWalls,
        hidden: !light.lit,
        config: glowOf(light),
      })),
    ...darkness.map(({ at, radius, spellLevel }) => ({
      ...offWall(at, through, place),
      config: { negative: true, bright: radius, dim: radius, priority: spellLevel },
    })),
  ];
  const tokens = scene.creatures.map((creature) => tokenOf(scene, creature, held.get(creature), place, notes));
  notes.count(
    'low or high wall{s} will no longer give cover.',
    walls.filter(({ kind }) => kind === 'low' || kind === 'high').length,
  );
  notes.count(
    'zone{s} {was|were} left out; Foundry has only areas of light and circles of darkness.',
    scene.zones.filter(({ kind }) => kind !== 'area').length - darkness.length,
  );
  notes.count(
    'circle{s} of darkness lost {its|their} own spell level, opacity or effect on darkvision.',
    scene.zones.filter(isUnusualDarkness).length,
  );
  noteCommonLosses(scene, notes);

  const { type, bytes, rect } = pictureOrPlan(scene, notes);
  const stem = stemOf(options.name ?? '').replace(/\p{Cs}/gu, '') || 'scene';
  const picture = { name: `${stem}.${EXTENSIONS[type]}`, bytes };
  for (let number = 2; options.isTaken?.(picture.name, bytes); number++) {
    picture.name = `${stem}-${number}.${EXTENSIONS[type]}`;
  }
  notes.say(`The picture is a separate file, ${quote(picture.name)}; put it in Foundry's Data folder.`);
  const src = encodeURIComponent(picture.name);
  const [x, y, width, height] = rect.map((cells) => Math.round(cells * size));
  // Foundry stretches a background over the whole scene, so a picture that was not fitted to it has to be a tile.
  const isBackground = coversMap(rect, grid);
  const { environment, regions } = ambientFields(scene, size);
  const head = {
    name: name || stem,
    width: grid.width * size,
    height: grid.height * size,
    padding: 0,
    grid: { type: 1, size, distance: grid.feetPerCell, units: 'ft' },
    background: { src: isBackground ? src : null },
    tiles: isBackground ? [] : [{ texture: { src }, x, y, width, height }],
    tokenVision: true,
    environment,
    _stats: { coreVersion: CORE_VERSION },
  };
  const file = writeJson([
    ...Object.entries(head).map(([field, value]) => [field, JSON.stringify(value)] as const),
    ['walls', listLines(walls, (wall) => JSON.stringify(wallOf(wall, size)))],
    ['lights', listLines(standing)],
    ['tokens', listLines(tokens)],
    ['regions', listLines(regions)],
  ]);
  return { bytes: file, notes: notes.sentences(), picture };
}

/** Foundry's darkness for bright, dim and no light. Global light ends between the last two. */
const DARKNESS = [0, 0.6, 1];
const GLOBAL_LIGHT_ENDS = 0.9;
const [BRIGHT, DIM, DARK] = [0, 1, 2];

/** As many as come back in as one zone. */
const MOST_RECTANGLES = LIMITS.corners / 4;

function shadeOf(scene: Scene, area: Zone | null): number {
  const grade = ambientGrade(scene, area);
  return grade >= BRIGHT_GRADE ? BRIGHT : grade > 0 ? DIM : DARK;
}

function rectangleOf(rect: readonly number[], size: number): object {
  const [x, y, width, height] = rect.map((cells) => cells * size);
  return { type: 'rectangle', x, y, width, height };
}

/** Null for a shape that walls bound. */
function shapesOf({ rect, polygons, joinedTo }: Zone, size: number): object[] | null {
  if (polygons) {
    return polygons.map(({ points, hole = false }) => ({
      type: 'polygon',
      points: points.flat().map((cells) => cells * size),
      hole,
    }));
  }
  return rect && !joinedTo ? [rectangleOf(rect, size)] : null;
}

function regionsOf(scene: Scene, size: number): object[] {
  const zones = scene.zones.filter(({ kind }) => kind === 'area');
  if (zones.length === 0) return [];
  const { width } = scene.settings.grid;
  const areas = new Simulation({ ...scene, zones, lights: [] }).zoneCells();
  const shades = new Uint8Array(scene.terrain.length);
  for (const { zone, runs } of areas) {
    const shade = shadeOf(scene, zone);
    for (const [y, x0, x1] of runs) shades.fill(shade, y * width + x0, y * width + x1);
  }
  return areas.flatMap(({ zone, runs }) => {
    const shade = shadeOf(scene, zone);
    const region = (shapes: object[]): object => ({
      name: zone.name || 'Area',
      shapes,
      behaviors: [{ type: ADJUST_DARKNESS, system: { mode: ADJUSTMENTS.override, modifier: DARKNESS[shade] } }],
    });
    // In Foundry the least dark region holds, so an area under a darker one goes out as the cells that are left of it.
    const isCovered = runs.some(([y, x0, x1]) =>
      shades.subarray(y * width + x0, y * width + x1).some((over) => over > shade),
    );
    const own = isCovered ? null : shapesOf(zone, size);
    if (own) return [region(own)];
    const left: Run[] = [];
    for (const run of runs) collectRuns(shades, width, run, shade, left);
    const cells = left.map(([y, x0, x1]) => rectangleOf([x0, y, x1 - x0, 1], size));
    return Array.from({ length: Math.ceil(cells.length / MOST_RECTANGLES) }, (_, part) =>
      region(cells.slice(part * MOST_RECTANGLES, (part + 1) * MOST_RECTANGLES)),
    );
  });
}

/** The ambient light as global light, and the areas as regions that change the darkness. `size` is pixels to a cell. */
function ambientFields(scene: Scene, size: number): { environment: object; regions: object[] } {
  const [shade, regions] = [shadeOf(scene, null), regionsOf(scene, size)];
  const globalLight = {
    enabled: shade !== DARK || regions.length > 0,
    // It would make a dim region bright too.
    bright: shade === BRIGHT && regions.length === 0,
    darkness: { min: 0, max: GLOBAL_LIGHT_ENDS },
  };
  return { environment: { darknessLevel: DARKNESS[shade], globalLight }, regions };
}
