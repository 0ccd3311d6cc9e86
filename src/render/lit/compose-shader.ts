// The one shader that makes the Torchlight view, for the GM and for players, from what the others have prepared.
import type { GlProgram } from 'pixi.js';
import type { Rgb } from '../../formats/index.ts';
import { codeOfGround } from '../../scene/index.ts';
import {
  BARE_ROCK,
  CLEAR_AIR,
  DEEPEST_CORNER,
  EXPOSURE,
  HIGHEST_LEVEL,
  HUE_WEIGHT,
  LEAST_BRIGHT,
  MOONLIGHT,
  NIGHT,
  packed,
  SUNLIGHT,
  WALL_REACH,
} from '../cells/index.ts';
import { float, NOISE, ON_STAGE, PICTURE_AND_GRID, programOf, vec3 } from '../field/glsl.ts';
import { BACKGROUND } from '../theme.ts';
import { PLAIN_VERTEX } from './target.ts';

export const BACKGROUND_RGB = [16, 8, 0].map((shift) => ((packed(BACKGROUND) >> shift) & 255) / 255) as Rgb;

const FRAGMENT = /* glsl */ `${NOISE}${PICTURE_AND_GRID}
in vec2 vCell;
in vec2 vInTarget;
uniform vec4 uTargetRect;
uniform vec4 uCellsRect;
uniform vec2 uHalfPixel;
uniform float uByCells;
uniform sampler2D uGround;
uniform sampler2D uWalls;
/** The lights' level; what is seen; what is remembered; floor that is drawn as rock. */
uniform sampler2D uMasks;
/** The lights' hues, each by its say, and the say of flames. */
uniform sampler2D uHues;
/** The two halves of the cells' texels. */
uniform sampler2D uLevels;
uniform sampler2D uTraits;
/** Blurred: what is known, the gloom, and the banks. */
uniform sampler2D uEdges;

const vec3 NIGHT = ${vec3(NIGHT)};
const vec3 ROCK = ${vec3(BARE_ROCK)};
/** How far from a wall the floor lies whose light it catches. */
const float FOOT = 0.16;
/** Clear of the corners of rock that an arc cuts off. */
const float FOOT_OF_ARC = ${float(DEEPEST_CORNER + 0.08)};

float peakOf(vec3 color) {
  return max(color.r, max(color.g, color.b));
}

vec2 onScreen(vec2 cell) {
  return (cell - uTargetRect.xy) / uTargetRect.zw;
}

vec2 inCells(vec2 cell) {
  return (cell - uCellsRect.xy) / uCellsRect.zw;
}

/** Read between four texels, which smooths their edges. */
vec4 masksAt(vec2 cell) {
  return texture(uMasks, onScreen(cell) + uHalfPixel);
}

float floorAt(vec2 cell, vec4 masks) {
#ifdef PLAYER
  float isFloor = max(masks.g, masks.b);
#else
  float isFloor = step(0.002, texelFetch(uTraits, ivec2(inCells(cell) * vec2(textureSize(uTraits, 0))), 0).r);
#endif
#ifdef PICTURE
  return isFloor;
#else
  return isFloor * step(masks.a, 0.01);
#endif
}

/** The light on a point, with its level as its luma, and the share of it that flames give. */
vec4 lightOf(float highest, vec4 hues, vec4 levels, float byCells) {
  float ambient = levels.a;
  float says = peakOf(hues.rgb) / ${float(HUE_WEIGHT)};
  // A second light adds a little, so that the shadows of each show in the other.
  float others = clamp(1.0 - highest / max(says, 0.01), 0.0, 1.0);
  float shaped = highest + others * min(0.4 * highest, 0.75 * abs(${float(LEAST_BRIGHT)} - highest));
  float level = max(shaped, ambient * (0.96 + 0.2 * min(says, 1.5))) + 0.12 * min(highest, ambient);
  vec3 sky = mix(${vec3(MOONLIGHT)}, ${vec3(SUNLIGHT)}, smoothstep(0.5, 0.9, ambient));
  vec3 hue = hues.rgb + sky * (ambient * ambient * ${float(0.8 * HUE_WEIGHT)} + 0.002);
  vec4 ofShapes = vec4(hue * level / dot(hue, LUMA), hues.a / peakOf(hue));
  return mix(ofShapes, vec4(levels.rgb * peakOf(levels.rgb) / max(dot(levels.rgb, LUMA), 0.002), 0.0), byCells);
}

#ifdef PICTURE
/** Bright light leaves the artwork nearly as it was painted, often with a light of its own. */
vec3 shaded(vec3 art, vec3 light, vec3 dark) {
  float level = dot(light, LUMA);
  float gain = 1.42 * level / (0.42 + level);
  vec3 color = art * mix(vec3(1.0), light / max(level, 0.01), 0.42) * gain * mix(0.74, 1.0, smoothstep(0.45, 0.95, level));
  // As eyes do at night, the dark raises the picture's shadows and drains its colour.
  float grey = dot(art, LUMA);
#ifdef PLAYER
  vec3 night = dark * 1.2 * pow(grey, 0.85) * (1.0 - 0.5 * smoothstep(0.0, 0.42, level));
#else
  vec3 night = mix(dark, vec3(dot(dark, LUMA)), 0.4) * 2.2 * pow(mix(art, vec3(grey), 0.45), vec3(0.75));
#endif
  color = sqrt(color * color + night * night * (1.0 - 0.6 * smoothstep(0.6, 1.0, level)));
  return min(color, 0.8) + 0.2 * (1.0 - exp(-5.0 * max(color - 0.8, 0.0)));
}
#else
vec3 shaded(vec3 ground, vec3 light, vec3 dark) {
  float unlit = 1.0 - smoothstep(0.0, 0.42, dot(light, LUMA));
  // What is seen in grey has no colour, and the night a little.
  vec3 night = dark * min(dot(ground, LUMA), 0.63);
  night = mix(night, dark * min(ground, 0.63), 0.5 * smoothstep(0.0, 0.1, dark.b - dark.r));
  vec3 lit = ground * light;
  return sqrt(1.0 - exp(${float(-EXPOSURE)} * (lit * lit + night * night * unlit)));
}
#endif

void main() {
  vec4 wall = texture(uWalls, vInTarget);
  vec2 away = wall.rg * 2.0 - 1.0;
  float apart = wall.a * ${float(WALL_REACH)};
  float isStone = step(0.02, wall.b);
  float isArc = isStone * step(length(away), 0.87);
  float isBehindArc = step(length(away), 0.62);
  away = mix(away, away / max(length(away), 0.1), isArc);

  // A pixel of a wall or of rock takes its light from the floor at that wall's foot.
#ifdef PICTURE
  vec2 lit = vCell;
  vec4 masks = masksAt(lit);
  float onFloor = floorAt(lit, masks);
  float litFloor = onFloor;
#else
  float foot = mix(FOOT, FOOT_OF_ARC, isArc);
  vec2 lit = vCell + away * max(foot - apart, 0.0) * isStone;
  float onFloor = floorAt(lit, masksAt(lit));
  float isBehind = mix(step(onFloor, 0.5) * isStone, isBehindArc, isArc);
  lit = mix(lit, vCell - away * (apart + foot), isBehind);
  away *= 1.0 - 2.0 * isBehind;
  vec4 masks = masksAt(lit);
  float litFloor = floorAt(lit, masks);
  // In the very corner of two walls, either way leads through one of them, and the floor lies to a side.
  if (apart < 0.07 && litFloor < 1.0 && isBehind > isArc) {
    for (int turn = 0; turn < 2; turn++) {
      vec2 way = vec2(-away.y, away.x) * float(1 - 2 * turn);
      vec2 beside = vCell + way * foot;
      vec4 there = masksAt(beside);
      float isFloor = floorAt(beside, there);
      if (isFloor > litFloor) {
        lit = beside;
        masks = there;
        litFloor = isFloor;
      }
    }
  }
#endif
#ifdef PICTURE
  float fromWall = apart;
#else
  float fromWall = mix(max(apart, foot * isStone), foot, isBehind);
#endif
  // Cells are read well clear of the wall, so that those behind it do not blend in.
  float clear = (0.5 + 1.2 * abs(away.x * away.y)) * (1.0 - fromWall / ${float(WALL_REACH)});
  vec2 cell = inCells(lit + away * clear);
  vec4 traits = texture(uTraits, cell);
  vec4 levels = texture(uLevels, cell);
#if defined(PLAYER) && defined(VEILS)
  // Away from walls, a light that comes as the cells' values is spread wider, which rounds their steps.
  vec2 spread = 0.55 * smoothstep(0.3, ${float(WALL_REACH)}, fromWall) / uCellsRect.zw;
  vec2 turned = vec2(spread.x, -spread.y);
  levels = 0.2 * (levels + texture(uLevels, cell + spread) + texture(uLevels, cell - spread) + texture(uLevels, cell + turned) + texture(uLevels, cell - turned));
  traits.g = max(traits.g, 0.5 * (texture(uTraits, cell + spread).g + texture(uTraits, cell - spread).g + texture(uTraits, cell + turned).g + texture(uTraits, cell - turned).g));
#endif
  float byCells = max(uByCells, smoothstep(0.1, 0.8, traits.g));
  float highest = masks.r * ${float(HIGHEST_LEVEL)};

#ifdef PLAYER
  vec3 edges = texture(uEdges, inCells(lit)).rgb;
#ifdef PICTURE
  float seen = masks.g * smoothstep(0.6, 0.16, edges.g);
  highest *= seen;
#else
  float seen = masks.g * smoothstep(0.7, 0.22, edges.g);
  // A light's own edge is true, and may lie a little way into the cells that are too dark to be seen.
  highest *= mix(masks.g * smoothstep(0.92, 0.5, edges.g), seen, smoothstep(0.0, 0.12, levels.a));
#endif
  vec3 bankLight = max(levels.rgb, 0.7 * traits.a);
  levels *= seen;
  vec3 dark = mix(NIGHT, vec3(traits.a), seen * smoothstep(0.0, 0.25, traits.a));
  float shown = max(smoothstep(0.07, 0.15, mix(highest, peakOf(levels.rgb), byCells)), seen * smoothstep(0.0, 0.12, max(traits.a, levels.a)));
  float known = max(shown, masks.b * smoothstep(0.62, 0.95, edges.r));
#else
  float seen = 1.0;
  float known = 1.0;
  vec3 dark = NIGHT;
#endif
  vec4 light = lightOf(highest, texture(uHues, onScreen(lit)), levels, byCells);

#ifdef PICTURE
  vec4 art = pictureAt(vCell);
  vec3 ground = (art.rgb + vec3(0.5, 0.48, 0.45) * (1.0 - art.a)) * (1.0 - 0.2 * gridLineAt(vCell));
  float cover = onFloor;
#else
  vec3 ground = texture(uGround, vInTarget).rgb * (1.0 - 0.24 * gridLineAt(vCell));
#if defined(TREES)
  // What stands on laid ground is built, and no tree.
  float code = texelFetch(uTraits, ivec2(inCells(lit) * vec2(textureSize(uTraits, 0))), 0).r * 255.0;
  float isBuilt = step(min(abs(code - ${float(codeOfGround('flagstone'))}), abs(code - ${float(codeOfGround('wood'))})), 0.5);
  vec4 clumps = noiseAt(TILT * vCell * 4.5);
  float leaves = 0.5 + 0.9 * clumps.r + 0.6 * noiseAt(vCell * 11.0 + clumps.gb * 2.0).g;
  float lip = mix(0.3 * wall.b + 0.1 * clumps.r, 0.075, isBuilt);
  float height = smoothstep(-lip, 0.45, mix(-apart, apart, isBehind));
  vec3 stone = mix(vec3(0.1, 0.22, 0.15), vec3(0.3, 0.52, 0.27), leaves * (0.45 + 0.75 * height));
  stone = mix(stone, vec3(0.66, 0.6, 0.54), isBuilt);
  float rim = mix(smoothstep(0.8, 0.5, apart), smoothstep(0.34, 0.26, apart), isBuilt);
#elif defined(ROUGH)
  float lip = 0.02 + 0.2 * wall.b;
  vec3 stone = vec3(0.62, 0.58, 0.54) * (0.5 + 0.1 * floor(wall.b * 5.0) + 0.4 * wall.b);
  float rim = smoothstep(0.62, 0.0, apart - 0.4 * (wall.b - 0.5));
#else
  float lip = 0.075;
  vec3 stone = vec3(1.0, 0.97, 0.93) * wall.b;
  float rim = mix(0.34 * smoothstep(0.62, 0.25, apart), 1.0 - 0.6 * apart, clamp((0.3 - apart) * uScale + 0.5, 0.0, 1.0));
#endif
  float overFloor = mix(apart - lip, -1.0, isBehind);
  float onStone = isStone * clamp(0.5 - overFloor * uScale, 0.0, 1.0);
  ground *= 1.0 - isStone * (0.3 * smoothstep(0.5, 0.0, overFloor) + 0.3 * smoothstep(0.09, 0.0, overFloor));
  ground = mix(ground, stone, onStone);
  float cover = mix(onFloor, rim * litFloor, isBehind);
#endif
  vec3 color = shaded(ground, light.rgb, dark);
#if !defined(PLAYER) && !defined(PUBLIC) && !defined(PICTURE) && !defined(TREES)
  // A thin wall has night on both sides, so only a paler top shows the GM where it runs.
  float isThin = isStone * (1.0 - isBehind) * (1.0 - isArc) * floorAt(vCell - away * (apart + foot), masks);
  float top = isThin * clamp((0.06 - apart) * uScale + 1.0, 0.0, 1.0);
  color += NIGHT * 0.55 * top * (1.0 - smoothstep(0.0, 0.42, dot(light.rgb, LUMA)));
#endif

#ifdef VEILS
  vec4 drift = noiseAt(TILT * vCell * 0.45);
  vec4 wisps = noiseAt(vCell * vec2(1.0, 1.5) + drift.gb * 2.5);
  float billow = drift.r + 0.55 * wisps.r + 0.22 * noiseAt(TILT * vCell * 3.3 + wisps.gb * 2.0).r;
  float veil = texture(uTraits, inCells(lit + away * clear + wisps.ba * 0.55 * smoothstep(0.0, 0.8, fromWall))).b * 2.0 - ${float((2 * CLEAR_AIR) / 255)};
  float fog = seen * min(0.92, (0.25 * smoothstep(0.0, 0.33, veil) + 0.55 * max(veil, 0.0)) * (1.0 + 1.1 * billow));
  vec3 fogLight = mix(light.rgb, vec3(dot(light.rgb, LUMA)), 0.45);
  color = mix(color, sqrt(1.0 - exp(-1.2 * (fogLight * fogLight + dark * dark * 1.2))) * (0.95 + 0.25 * billow), fog);
  float darkness = seen * smoothstep(0.15, 0.7, -veil) * smoothstep(0.6, 0.3, dot(light.rgb, LUMA));
  vec3 smoke = vec3(0.02, 0.005, 0.04) + vec3(0.17, 0.05, 0.3) * smoothstep(0.22, 0.0, abs(billow)) * (0.5 + wisps.g);
  color = mix(color, smoke + color * vec3(0.3, 0.2, 0.42) * (1.0 + PLAYER_ONLY), darkness);
#endif

#if defined(PLAYER)
  vec3 beyond = ${vec3(BACKGROUND_RGB)};
#elif defined(PUBLIC)
  vec3 beyond = ROCK;
#elif defined(PICTURE)
  vec3 beyond = mix(ROCK, sqrt(ground) * 0.2, art.a);
#elif defined(TREES)
  vec3 beyond = vec3(0.035, 0.07, 0.06) * (0.7 + leaves);
#else
  vec3 beyond = ROCK + gridLineAt(vCell) * 0.022;
#endif
  color = mix(beyond, color, cover * known);
#if defined(PLAYER) && defined(VEILS)
  float bank = smoothstep(0.08, 0.85, texture(uEdges, inCells(vCell + wisps.ba * 0.9)).b * (0.9 + 0.7 * billow));
  bank *= 1.0 - cover * known * smoothstep(0.12, 0.0, edges.g);
  vec3 mist = mix(bankLight, vec3(peakOf(bankLight)), 0.62);
  color = mix(color, sqrt(1.0 - exp(-1.2 * mist * mist)) * (0.85 + 0.45 * billow), 0.92 * bank * smoothstep(0.0, 0.9, veil));
  color = mix(color, smoke + vec3(0.05, 0.015, 0.09), bank * smoothstep(0.0, 0.7, -veil));
#endif
  outColor = vec4(color, light.a * cover);
}`;

export type ComposeSwitches = Record<'PLAYER' | 'PUBLIC' | 'PICTURE' | 'VEILS' | 'ROUGH' | 'TREES', boolean>;

/** The alpha that it gives is how much a pixel flickers. */
export const composeProgram = (switches: ComposeSwitches): GlProgram =>
  programOf(
    'torchlight',
    PLAIN_VERTEX,
    `const float PLAYER_ONLY = ${float(Number(switches.PLAYER))};${FRAGMENT}`,
    switches,
  );

const FLICKER_VERTEX = /* glsl */ `${ON_STAGE}
in vec2 aPosition;
uniform vec4 uTargetRect;
/** The phases of three waves, and their strength. */
uniform vec4 uFlicker;
out vec2 vInTarget;
out float vFlicker;

void main() {
  vInTarget = aPosition;
  vec2 cell = uTargetRect.xy + aPosition * uTargetRect.zw;
  // Flames that stand apart are out of step.
  vec3 phases = uFlicker.xyz + vec3(0.23, -0.17, 0.11) * cell.x + vec3(0.13, 0.21, -0.27) * cell.y;
  vFlicker = uFlicker.w * dot(sin(phases), vec3(0.45, 0.35, 0.2));
  place(aPosition);
}`;

const FLICKER_FRAGMENT = /* glsl */ `
in vec2 vInTarget;
in float vFlicker;
uniform sampler2D uComposed;

void main() {
  vec4 still = texture(uComposed, vInTarget);
  outColor = vec4(still.rgb * (1.0 + still.a * vFlicker * vec3(0.85, 1.0, 1.1)), 1.0);
}`;

/** Puts the composed picture on the screen. It is all that a flickering frame has to run. */
export const flickerProgram = (): GlProgram => programOf('flicker', FLICKER_VERTEX, FLICKER_FRAGMENT);
