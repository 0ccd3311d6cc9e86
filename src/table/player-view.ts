import { holdsCell, indexIn, type Segment } from '../geometry/index.ts';
import type { PackScales, SenseRange, State } from '../rules/index.ts';
import {
  type Box,
  type Creature,
  type Face,
  type Grid,
  type Guise,
  isPortcullis,
  type LinkKind,
  type Point,
  PORTCULLIS,
  type RockKind,
  type Scene,
  type Sheet,
  type Size,
  type Wall,
  type WallKind,
} from '../scene/index.ts';
import type { LightShape } from '../simulation/index.ts';

/** How a cell is known. */
export const MANNER = { unknown: 0, colour: 1, grey: 2 } as const;

export interface SeenWall {
  readonly from: Point;
  readonly to: Point;
  /** A closed secret door is the wall or rock that it stands in; an open one is a door. */
  readonly kind: Exclude<WallKind, 'secret-door'>;
  readonly open: boolean;
  /** Only of a lowered portcullis, which is a door that both pass. */
  readonly light?: 'none';
  readonly sight?: 'none';
  /** Creatures walk through it although its kind would stop them. Never of a `wall`, whose secret that is. */
  readonly passable?: true;
}

export interface SeenCreature {
  readonly cell: Point;
  readonly size: Size;
  /** One of those whose view this is. */
  readonly own: boolean;
  /** A player's character. */
  readonly player: boolean;
  readonly name: string | null;
  readonly color: string | null;
  readonly portrait: string | null;
  readonly face: Face | null;
  /** How well it is seen, on the ruleset's sight scale. Cover and the like can make that worse than its cell. */
  readonly sight: number;
  /** Whether it flies and, for one of the party, whether it is invisible or hiding. Absent if it is none of these. */
  readonly badges?: readonly State[];
  /** It is `own` and stands in heavy fog, which it knows although it may see no cell. */
  readonly inFog?: true;
  /** Where its senses end. Empty unless it is `own`. */
  readonly senses: readonly SenseRange[];
}

/** A light is cut to a view along so many rays, with depths in so many steps to a cell. */
export const LIGHT_RAYS = 720;
export const DEPTH_STEPS = 16;
export const ENDLESS = -1;

/** A light that falls on seen ground. Its shape is true there, and anywhere else as plain as can be. */
export interface SeenLight extends Omit<LightShape, 'edges'> {
  /** Clockwise from the right, pairs of a count of rays and their depth, which is `ENDLESS` where nothing shades them. */
  readonly depths: readonly number[];
}

/** A light that one of the viewers carries. */
export interface CarriedLight {
  readonly label: string;
  readonly burning: boolean;
  /** Null for a light that never runs out. */
  readonly secondsLeft: number | null;
  /** It burns, and will soon run out. */
  readonly low: boolean;
  /** In degrees, for a light that can be aimed. */
  readonly direction: number | null;
  /** What its carrier can do with it now. */
  readonly actions: readonly { readonly id: string; readonly label: string }[];
}

/** What is perceived at this moment. */
export interface PresentView {
  readonly rules: string;
  /** All that a screen needs of the ruleset: the names of its levels, and what they mean to a player. */
  readonly scales: PackScales;
  /** How the map is measured. Its size would tell how much is left to explore. */
  readonly grid: Pick<Grid, 'feetPerCell' | 'distance'>;
  readonly rock: RockKind;
  /** The cells that the byte maps below cover, row by row. */
  readonly area: Box;
  readonly manner: Uint8Array;
  /** On the ruleset's sight scale. */
  readonly sight: Uint8Array;
  /** On the ruleset's light scale. */
  readonly light: Uint8Array;
  /** An index into `tints`. */
  readonly tint: Uint8Array;
  /** Colours as `#rrggbb`; the first is white, for no tint. */
  readonly tints: readonly string[];
  /** See `lookOf`. A cell that is only sensed has no ground. */
  readonly look: Uint16Array;
  readonly lights: readonly SeenLight[];
  /** Polygons, each a flat list of x and y. The drawing is clipped to their union, which ends at the walls. */
  readonly outlines: readonly (readonly number[])[];
  readonly walls: readonly SeenWall[];
  readonly creatures: readonly SeenCreature[];
  /** The middles of creatures that are felt but not seen. They have no identity. */
  readonly markers: readonly Point[];
  /** The burning lights that are in view. */
  readonly flames: readonly { readonly at: Point; readonly color: string }[];
  /** The stairs and the like that are in view or underfoot, and not secret. Where they lead is not told. */
  readonly ways: readonly { readonly cell: Point; readonly kind: LinkKind }[];
  readonly carried: readonly CarriedLight[];
  /** What else one character can do now, in words: light a spare, or drop, hand over or pick up a light. */
  readonly offers: readonly string[];
}

/** All that a player's screen is given. What the character cannot perceive, and has not seen before, is not in it. */
export interface PlayerView extends PresentView {
  /** The ground and the walls as they were last seen, row by row. A sheet that has not changed stays the same object. */
  readonly memory: readonly Sheet[];
}

export const mannerAt = ({ area, manner }: PresentView, x: number, y: number): number =>
  holdsCell(area, x, y) ? manner[indexIn(area, x, y)] : MANNER.unknown;

/** A cell's place in a view's byte maps, or null if it is not seen. */
export const seenIndex = (view: PresentView, x: number, y: number): number | null =>
  mannerAt(view, x, y) === MANNER.unknown ? null : indexIn(view.area, x, y);

export function guiseOf(wall: Pick<Wall, 'kind' | 'open' | 'light' | 'sight' | 'passable'>): Guise {
  const { kind, open, passable } = wall;
  if (open && (kind === 'door' || kind === 'secret-door')) return 'open-door';
  if (isPortcullis(wall)) return passable ? 'passable-portcullis' : 'portcullis';
  if (passable && (kind === 'door' || kind === 'window' || kind === 'high')) return `passable-${kind}`;
  return kind === 'secret-door' ? 'wall' : kind;
}

/** What each guise shows of a wall. */
export const WALL_OF_GUISE: Record<Guise, Omit<SeenWall, 'from' | 'to'>> = {
  wall: { kind: 'wall', open: false },
  door: { kind: 'door', open: false },
  'open-door': { kind: 'door', open: true },
  portcullis: { ...PORTCULLIS, open: false },
  window: { kind: 'window', open: false },
  curtain: { kind: 'curtain', open: false },
  archway: { kind: 'archway', open: false },
  low: { kind: 'low', open: false },
  high: { kind: 'high', open: false },
  'passable-door': { kind: 'door', open: false, passable: true },
  'passable-portcullis': { ...PORTCULLIS, open: false, passable: true },
  'passable-window': { kind: 'window', open: false, passable: true },
  'passable-high': { kind: 'high', open: false, passable: true },
};

export const wallInGuise = ({ from, to }: Segment, guise: Guise): SeenWall => ({ from, to, ...WALL_OF_GUISE[guise] });

/** Whether a creature adds to what all the players see. What a hidden one perceives would give its place away. */
export const isInParty = ({ player, hidden }: Creature): boolean => player === true && !hidden;

/** Those whose senses and memory make up a view. A hidden player's character has its own, and is in no shared one. */
export function viewersAmong({ creatures }: Scene, ids: readonly string[]): string[] {
  const viewers = new Set(ids);
  if (viewers.size > 1) for (const { id, player, hidden } of creatures) if (player && hidden) viewers.delete(id);
  return [...viewers];
}
