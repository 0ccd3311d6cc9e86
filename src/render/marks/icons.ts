import { CanvasSource, Texture } from 'pixi.js';
import icons from '../../../assets/icons/game-icons.json' with { type: 'json' };
import type { Icon } from '../overlay-shapes.ts';

const SIDE = 192;
const PATHS: Record<Icon, string> = icons.paths;

const textures = new Map<Icon, Texture>();

/** White on a clear square, to be tinted. */
export function iconTexture(icon: Icon): Texture {
  const known = textures.get(icon);
  if (known) return known;
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.scale(SIDE / icons.side, SIDE / icons.side);
  context.fillStyle = '#fff';
  context.fill(new Path2D(PATHS[icon]));
  const texture = new Texture({ source: new CanvasSource({ resource: canvas, autoGenerateMipmaps: true }) });
  textures.set(icon, texture);
  return texture;
}
