import type { Segment } from '../../geometry/index.ts';
import type { Scale } from '../../rules/index.ts';
import { DEFAULT_DENSITY, type Density, type Point, type Zone, ZONE_NAMES, type ZoneKind } from '../../scene/index.ts';
import type { Room, ZoneCells } from '../../simulation/index.ts';
import { DETAIL, boxesAndBorderOf } from '../cells/index.ts';
import { Labels } from './labels.ts';
import type { Sketch } from './sketch.ts';

const ZONE_COLORS: Record<ZoneKind, string> = {
  fog: '#cfe0ea',
  darkness: '#b48cff',
  antimagic: '#6fe0c0',
  area: '#d8d2c0',
};

/** Pixels between the lines that hatch a fog. */
const FOG_GAPS: Record<Density, number> = { thin: 26, light: 15, heavy: 8 };

function titleOf({ kind, density = DEFAULT_DENSITY, name }: Zone): string {
  const what = kind === 'fog' ? `${density[0].toUpperCase()}${density.slice(1)} fog` : ZONE_NAMES[kind];
  return name && !what.toLowerCase().includes(name.toLowerCase()) ? `${name} · ${what}` : what;
}

/** Zones are hatched and not washed, so that the light's level still shows between the lines. */
function drawZone(sketch: Sketch, { zone, runs }: ZoneCells, isLit: boolean): void {
  const { boxes, border } = boxesAndBorderOf(runs, sketch.region);
  if (boxes.length === 0) return;
  const color = ZONE_COLORS[zone.kind];
  if (sketch.scale < DETAIL.shapes) return sketch.lines(border, { color, width: 1, alpha: 0.8 });
  // The Torchlight view draws these as what they are.
  if (isLit && (zone.kind === 'fog' || zone.kind === 'darkness'))
    return sketch.lines(border, { color, width: 1, alpha: 0.28, dash: [3, 5] });
  if (zone.kind !== 'area') {
    const gap = (zone.kind === 'fog' ? FOG_GAPS[zone.density ?? DEFAULT_DENSITY] : 14) / sketch.scale;
    const slope = zone.kind === 'darkness' ? 1 : zone.kind === 'fog' ? -1 : 0;
    const hatching: Segment[] = [];
    for (const { minX, minY, maxX, maxY } of boxes) {
      // Each line is x = offset + slope * y, cut to the box.
      const [low, high] = [Math.min(-slope * minY, -slope * maxY), Math.max(-slope * minY, -slope * maxY)];
      for (let offset = Math.ceil((minX + low) / gap) * gap; offset < maxX + high; offset += gap) {
        const [a, b] = slope === 0 ? [minY, maxY] : [(minX - offset) * slope, (maxX - offset) * slope];
        const [top, bottom] = [Math.max(minY, Math.min(a, b)), Math.min(maxY, Math.max(a, b))];
        hatching.push({ from: [offset + slope * top, top], to: [offset + slope * bottom, bottom] });
      }
    }
    sketch.lines(hatching, { color, width: 1, alpha: 0.3 });
  }
  sketch.lines(border, { color, width: 1.5, alpha: 0.8, dash: [6, 4] });
}

const inBrief = (power: number): string => String(Math.round(power * 100) / 100);

/** A line for which there is no room is left out, with those below it. */
function drawRoomLabel(labels: Labels, room: Room, scale: Scale): void {
  const { zone, box, labelCell, level, powerToNext } = room;
  const [width, height] = [(box.maxX - box.minX) * labels.scale, (box.maxY - box.minY) * labels.scale];
  if (width < 56 || height < 20) return;
  const roomy = Math.max(width, height) >= 110;
  const at: Point = [labelCell[0] + 0.5, labelCell[1]];
  const hasRoom = labels.add(roomy && zone?.name ? `${zone.name}: ${scale.label(level)}` : scale.label(level), at, 8);
  if (hasRoom && roomy && powerToNext !== null) {
    labels.add(`+${inBrief(powerToNext)} light for ${scale.label(level + 1)}`, at, 25, { size: 10, color: '#c3c0b8' });
  }
}

export function drawZones(sketch: Sketch, zones: readonly ZoneCells[], isLit: boolean): void {
  for (const cells of zones) drawZone(sketch, cells, isLit);
}

/** A zone that makes a room is named in that room's label. */
export function drawZoneTitles(labels: Labels, zones: readonly ZoneCells[], rooms: readonly Room[]): void {
  if (labels.scale < DETAIL.symbols) return;
  const roomZones = new Set(rooms.map(({ zone }) => zone?.id));
  for (const { zone, runs } of zones) {
    const [y, x0, x1] = runs[0];
    if (!roomZones.has(zone.id)) labels.add(titleOf(zone), [(x0 + x1) / 2, y], 5, { color: ZONE_COLORS[zone.kind] });
  }
}

/** Larger rooms have the first claim to a place. */
export function drawRoomLabels(labels: Labels, rooms: readonly Room[], scale: Scale): void {
  for (const room of rooms.toSorted((a, b) => b.squareFeet - a.squareFeet)) drawRoomLabel(labels, room, scale);
}
