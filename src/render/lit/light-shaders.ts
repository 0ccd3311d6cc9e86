// The shaders that prepare what the picture is composed from: the cells, the lights, the walls and the masks.
import type { GlProgram } from 'pixi.js';
import type { RockKind } from '../../scene/index.ts';
import { WALL_BUILD, WALL_REACH } from '../cells/index.ts';
import { float, NOISE, programOf } from '../field/glsl.ts';
import { IN_TARGET, PLAIN_VERTEX } from './target.ts';

const TILE_VERTEX = /* glsl */ `${IN_TARGET}
in vec2 aTexel;
out vec2 vTexel;

void main() {
  vTexel = aTexel;
  place();
}`;

const TILE_FRAGMENT = /* glsl */ `
in vec2 vTexel;
uniform sampler2D uCells;
uniform float uHalf;

void main() {
  ivec2 texel = ivec2(vTexel);
  outColor = texelFetch(uCells, ivec2(2 * texel.x + int(uHalf), texel.y), 0);
}`;

/** Copies one half of each texel of a tile. */
export const tileProgram = (): GlProgram => programOf('tiles', TILE_VERTEX, TILE_FRAGMENT);

export const LIGHT_LAYOUT = { aPosition: 2, aProfile: 3, aHue: 4, aPenumbras: 4 } as const;

const LIGHT_VERTEX = /* glsl */ `${IN_TARGET}
in vec3 aProfile;
in vec4 aHue;
in vec4 aPenumbras;
out vec3 vProfile;
out vec4 vHue;
out vec4 vPenumbras;

void main() {
  vProfile = aProfile;
  vHue = aHue;
  vPenumbras = aPenumbras;
  place();
}`;

const LIGHT_FRAGMENT = /* glsl */ `
in vec3 vProfile;
in vec4 vHue;
in vec4 vPenumbras;
uniform sampler2D uProfiles;
/** What the straight, the longer and the shorter way each add to a distance. */
uniform vec3 uDistanceRule;
uniform float uScale;

const float WIDEST_PENUMBRA = 0.36;

void main() {
  vec2 ways = abs(vProfile.xy);
  float reaches = dot(vec3(length(ways), max(ways.x, ways.y), min(ways.x, ways.y)), uDistanceRule);
  vec2 profile = texture(uProfiles, vec2(reaches, vProfile.z)).rg;
  vec2 lit = clamp(vPenumbras.xz / (clamp(vPenumbras.yw, 0.0, WIDEST_PENUMBRA) + 1.2 / uScale), 0.0, 1.0);
  lit = max(lit * (2.0 - lit), step(vPenumbras.yw, vec2(0.0)));
  profile *= lit.x * lit.y;
#ifdef HUE
  outColor = vHue * profile.g;
#else
  outColor = vec4(profile.r, 0.0, 0.0, 0.0);
#endif
}`;

/** Hues are added up, and of levels the highest stays, so no pile of dim lights makes a bright one. */
export const lightProgram = (part: 'hue' | 'level'): GlProgram =>
  programOf('lights', LIGHT_VERTEX, LIGHT_FRAGMENT, { HUE: part === 'hue' });

export function maskProgram(channel: 'r' | 'g' | 'b' | 'a'): GlProgram {
  return programOf('mask', PLAIN_VERTEX, `void main() { outColor = vec4(0.0); outColor.${channel} = 1.0; }`);
}

const BLUR_FRAGMENT = /* glsl */ `
in vec2 vInTarget;
uniform sampler2D uSharp;
uniform vec4 uTargetRect;

void main() {
  vec4 sum = vec4(0.0);
  float weights = 0.0;
  for (float y = -2.0; y <= 2.0; y++) {
    for (float x = -2.0; x <= 2.0; x++) {
      float weight = exp(-0.33 * (x * x + y * y));
      sum += weight * texture(uSharp, vInTarget + vec2(x, y) * 0.375 / uTargetRect.zw);
      weights += weight;
    }
  }
  outColor = sum / weights;
}`;

export const blurProgram = (): GlProgram => programOf('blur', PLAIN_VERTEX, BLUR_FRAGMENT);

export const WALL_LAYOUT = { aPosition: 2, aEnds: 4, aBuild: 1 } as const;

const WALL_VERTEX = /* glsl */ `${IN_TARGET}
in vec4 aEnds;
in float aBuild;
flat out vec4 vEnds;
flat out float vBuild;

void main() {
  vEnds = aEnds;
  vBuild = aBuild;
  place();
}`;

const WALL_FRAGMENT = /* glsl */ `${NOISE}
in vec2 vCell;
flat in vec4 vEnds;
flat in float vBuild;
uniform float uScale;

void main() {
  float isStone = step(${float(WALL_BUILD.stone)}, vBuild);
  float isArc = step(${float(WALL_BUILD.arc)}, vBuild);
  vec2 run = vEnds.zw - vEnds.xy;
  vec2 along = normalize(run);
  vec2 away = vCell - vEnds.xy - along * clamp(dot(vCell - vEnds.xy, along), 0.0, length(run));
  float apart = length(away);
  // At an end, the way leans towards the diagonal, so that the way back leads into a room and not along its wall.
  vec2 across = vec2(-along.y, along.x);
  float beyond = dot(away, along);
  float side = 2.0 * step(0.0, dot(away, across)) - 1.0;
  float ahead = dot(vCell - vEnds.xy, along);
  float endward = step(length(run) - 0.04, ahead) - step(ahead, 0.04);
  away += 0.5 * apart * (endward * along + abs(endward) * side * across);
  // A pixel on the very line must have a way too.
  away = normalize(mix(away + 1e-4 * side * across, side * across, isArc)) * (1.0 - isArc * (0.375 - 0.125 * side));
#ifdef MASONRY
  float inArc = floor(dot(along, vec2(71.0, 113.0))) + clamp(ahead / length(run), 0.0, 1.0);
  float blocks = mix(dot(vCell, along) * 1.5 + 0.25, inArc, isArc);
  float joint = clamp((0.5 - abs(fract(blocks) - 0.5)) * uScale * 0.55, 0.0, 1.0);
  float shade = (0.62 + 0.16 * randomAt(vec2(floor(blocks), 7.0)).r + 0.12 * noiseAt(TILT * vCell * 7.0).g) * mix(0.5, 1.0, joint);
#elif defined(TREES)
  // A crown bulges over the middle of each side of its cell.
  float aside = 2.0 * fract(dot(vCell - along * beyond, along)) - 1.0;
  float shade = 0.08 + 0.8 * (1.0 - aside * aside);
#else
  vec4 lumps = noiseAt(TILT * vCell * 1.9);
  float shade = 0.56 + 0.62 * lumps.r + 0.36 * noiseAt(vCell * 5.3 + lumps.gb).g;
#endif
  // Where a door meets stone, the stone is nearer. So is, at a corner, the wall that a pixel is not in line with.
  gl_FragDepth = (apart + 0.02 * (1.0 - isStone) + 0.002 * isArc + 0.01 * abs(beyond)) / ${float(WALL_REACH + 0.02)};
  outColor = vec4(0.5 + 0.5 * away, max(shade, 0.05) * isStone, apart / ${float(WALL_REACH)});
}`;

/**
 * For the nearest wall: the way from it, the shade of its stone or 0 if it has none, and how far off it is. The way is
 * 1 long, but 0.75 before an arc and 0.5 behind one.
 */
export const wallProgram = (rock: RockKind): GlProgram =>
  programOf('walls', WALL_VERTEX, WALL_FRAGMENT, { MASONRY: rock === 'masonry', TREES: rock === 'trees' });
