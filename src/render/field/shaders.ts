import { GlProgram } from 'pixi.js';
import { CODE, GLOW, GLOW_GAIN, type Style } from '../cells/index.ts';
import { DIGITS, FLOOR_CELLS } from './materials.ts';

/** In penumbras. A crease leaves a centre a trace of its weight, for a pixel that has no other. */
const DEEPEST = 4;
/** Less, so that where a ring crosses a crease, the crease decides. */
const DEEPEST_BEHIND_RING = 2.6;

const PLACE = /* glsl */ `#version 300 es
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;

/** Sets the vertex's position, and gives it in screen pixels. */
vec2 place(vec2 cell) {
  vec3 pixel = uWorldTransformMatrix * uTransformMatrix * vec3(cell, 1.0);
  gl_Position = vec4((uProjectionMatrix * pixel).xy, 0.0, 1.0);
  return pixel.xy;
}`;

const TILE_VERTEX = /* glsl */ `${PLACE}
in vec2 aPosition;
in vec2 aTexel;
uniform vec2 uScreen;
uniform vec4 uPictureRect;
out vec2 vCell;
out vec2 vTexel;
out vec2 vOnScreen;
out vec2 vOnPicture;

void main() {
  vCell = aPosition;
  vTexel = aTexel;
  vOnScreen = place(aPosition) / uScreen;
  vOnPicture = (aPosition - uPictureRect.xy) / uPictureRect.zw;
}`;

// Software WebGL pays for both sides of a branch, so what a frame does not need is left out when compiling.
const TILE_COMMON = /* glsl */ `
in vec2 vCell;
in vec2 vTexel;
in vec2 vOnScreen;
in vec2 vOnPicture;
uniform sampler2D uCells;
uniform sampler2D uPicture;
uniform float uScale;
uniform float uGrid;
out vec4 outColor;

const vec3 LUMA = vec3(0.299, 0.587, 0.114);

/** The picture, premultiplied, and clear beyond its edges. */
vec4 picture() {
  vec2 inside = step(0.0, vOnPicture) * step(vOnPicture, vec2(1.0));
  return texture(uPicture, vOnPicture) * inside.x * inside.y;
}

/** How much of this pixel a grid line covers. */
float gridLine() {
  vec2 pixels = (0.5 - abs(fract(vCell) - 0.5)) * uScale;
  return uGrid * clamp(1.0 - min(pixels.x, pixels.y), 0.0, 1.0);
}`;

const HEATMAP = /* glsl */ `
uniform sampler2D uPalette;
uniform sampler2D uDigits;

void main() {
  int code = int(texelFetch(uCells, ivec2(vTexel), 0).r * 255.0 + 0.5);
  vec4 heat = texelFetch(uPalette, ivec2(code, 0), 0);
  float hasValue = float(code < ${CODE.memory});
  vec3 color = heat.rgb;
  vec3 ink = vec3(step(dot(color, LUMA), 0.47));
#ifdef PICTURE
  // Only the picture's light and dark show, so that the hue still tells the value.
  vec4 under = picture();
  color += (dot(under.rgb, LUMA) - 0.38 * under.a) * mix(0.15, 0.45, hasValue);
#endif
  color = mix(color, ink, gridLine() * 0.2 * float(code != ${CODE.rock}));
#ifdef NUMBERS
  int value = code % ${CODE.grey};
  vec2 glyph = (vec2(value % ${DIGITS.columns}, value / ${DIGITS.columns}) + fract(vCell)) / ${DIGITS.columns}.0;
  float cover = textureLod(uDigits, glyph, log2(${DIGITS.pixels}.0 / uScale) - 0.75).a;
  color = mix(color, ink, cover * hasValue * 0.62);
#endif
  outColor = vec4(color, 1.0) * heat.a;
}`;

// A vec4 here holds a figure for each centre around the pixel: top left, top right, bottom left, bottom right.
const TORCHLIGHT = /* glsl */ `
uniform sampler2D uFloor;
uniform sampler2D uShadows;

const vec3 ROCK = vec3(0.040, 0.040, 0.048);
const vec3 ROCK_FACE = vec3(0.36, 0.33, 0.30);
const vec3 SHUT_IN = vec3(0.12, 0.13, 0.17);
const float FACE_DEPTH = 0.2;

vec4 bilinear(vec2 f) {
  return vec4(1.0 - f.x, f.x, 1.0 - f.x, f.x) * vec4(1.0 - f.y, 1.0 - f.y, f.y, f.y);
}

/** Leans the weights along the diagonal whose ends agree, which turns a staircase of cells into a straight edge. */
vec4 alongEdges(vec2 f, vec4 level) {
  float lean = clamp((abs(level.y - level.z) - abs(level.x - level.w)) * 40.0, -1.0, 1.0);
  float shift = (lean > 0.0 ? min(f.x, f.y) : max(f.x + f.y - 1.0, 0.0)) - f.x * f.y;
  return bilinear(f) + vec4(1.0, -1.0, -1.0, 1.0) * shift * abs(lean) * 0.5;
}

bool seesNoCentre() {
  return all(greaterThan(texture(uShadows, vOnScreen), vec4(0.75)));
}

/** How much of each centre's weight is left by the walls and creases between it and the pixel. */
vec4 inView(ivec2 corner) {
  vec4 shadow = texture(uShadows, vOnScreen);
  // A tile's first texel is an odd cell.
  if ((corner.x & 1) == 0) shadow = shadow.yxwz;
  if ((corner.y & 1) == 0) shadow = shadow.zwxy;
  return exp2(shadow * shadow * ${-4 * DEEPEST ** 2}.0) * step(shadow, vec4(0.75));
}

void main() {
  // A loan's texel is its lender's centre. A sliver is for the pixels that see no centre, and a stub for the rest.
#ifdef SLIVERS
  if (!seesNoCentre()) discard;
#endif
#ifdef STUBS
  if (seesNoCentre()) discard;
#endif
  ivec2 corner = ivec2(vTexel - 0.5);
  vec2 f = vTexel - 0.5 - vec2(corner);
  mat4 cells = mat4(
    texelFetch(uCells, corner, 0), texelFetch(uCells, corner + ivec2(1, 0), 0),
    texelFetch(uCells, corner + ivec2(0, 1), 0), texelFetch(uCells, corner + ivec2(1, 1), 0));
  vec4 kind = vec4(cells[0].a, cells[1].a, cells[2].a, cells[3].a) * 255.0;
  vec4 open = step(${GLOW.unseen}.0 - 0.5, kind);
  vec4 seen = step(${GLOW.colour}.0 - 0.5, kind);
  vec4 own = bilinear(step(0.5, f));
  float onFloor = dot(own, open);
  vec2 toEdge = abs(f - 0.5);
  // Whether there is floor to the side, above or below, and across the corner.
  vec3 beside = vec3(dot(own.yxwz, open), dot(own.zwxy, open), dot(own.wzyx, open));

#ifdef SOFT
  vec4 level = vec4(LUMA, 0.0) * cells;
  vec4 weight = (alongEdges(f, level) + 1e-4) * open * inView(corner);
  // The line to the opposite centre runs through one of the other two cells, and rock there stops it.
  vec2 clear = max(beside.xy, clamp(vec2(toEdge.x - toEdge.y, toEdge.y - toEdge.x) * 4.0, 0.0, 1.0));
  weight *= 1.0 - onFloor * own.wzyx * (1.0 - clear.x * clear.y);
#else
  vec4 weight = own * open;
#endif
  float total = dot(weight, vec4(1.0));
  float seenTotal = dot(weight, seen);
  vec4 share = weight * seen / max(seenTotal, 1e-20);
  // Light adds up by its energy, which rounds a bright patch outward.
  vec3 light = total > 0.0 ? sqrt((matrixCompMult(cells, cells) * share).rgb) * ${GLOW_GAIN} : SHUT_IN;
  // What is seen fades out before the edge of a cell that is not.
  float alpha = total > 0.0 ? smoothstep(0.5, 0.95, seenTotal / total) : dot(own, max(seen, 1.0 - open));

#ifdef PICTURE
  vec4 under = picture();
  vec3 ground = under.rgb + vec3(0.5, 0.48, 0.45) * (1.0 - under.a);
  vec3 rock = mix(ROCK, sqrt(ground) * 0.14, under.a);
  // A painted map is darker than the bare floor, and would be lost in the same darkness. So, as eyes do at night, weak
  // light raises the picture's shadows and drains its colour.
  float night = 1.0 - smoothstep(0.2, 1.0, dot(light, LUMA));
  ground = pow(mix(ground, vec3(dot(ground, LUMA)), night * night * 0.6), vec3(0.82 - 0.15 * night));
  light = mix(light, sqrt(light), 0.4 + 0.22 * night) * 1.1;
#else
  vec3 ground = texture(uFloor, vCell / ${FLOOR_CELLS}.0).rgb;
  vec3 rock = ROCK;
#endif
  vec3 color = ground * light;
  color = mix(color, vec3(dot(color, LUMA)), dot(share, step(${GLOW.grey}.0 - 0.5, kind)));
  color = mix(color, vec3(0.03), gridLine() * 0.36);

  // Rock has a face toward the floor, which catches that floor's light.
  vec3 depths = mix(vec3(1.0), vec3(toEdge, length(toEdge)), beside);
  float depth = min(depths.x, min(depths.y, depths.z));
  float face = clamp((FACE_DEPTH - depth) * uScale + 0.5, 0.0, 1.0) * mix(1.0, 0.45, depth / FACE_DEPTH);
  rock += gridLine() * 0.035;
  rock = mix(rock, ROCK_FACE * (light + 0.32), face * step(depth, 0.5));

  outColor = vec4(mix(rock, color, onFloor), 1.0) * alpha;
}`;

export type Feature = 'PICTURE' | 'NUMBERS' | 'SOFT' | 'SLIVERS' | 'STUBS';

export function tileProgram(style: Style, features: readonly Feature[]): GlProgram {
  const defines = features.map((feature) => `#define ${feature}`).join('\n');
  return GlProgram.from({
    name: style,
    vertex: TILE_VERTEX,
    fragment: `#version 300 es\n${defines}\n${TILE_COMMON}\n${style === 'heatmap' ? HEATMAP : TORCHLIGHT}`,
    preferredFragmentPrecision: 'highp',
  });
}

const SHADOW_VERTEX = /* glsl */ `${PLACE}
in vec2 aPosition;
in float aChannel;
in vec4 aFade;
out vec4 vChannel;
out vec4 vFade;

void main() {
  place(aPosition);
  vChannel = vec4(equal(vec4(aChannel), vec4(0.0, 1.0, 2.0, 3.0)));
  vFade = aFade;
}`;

// The mask holds 1 behind a wall. Up to a half, it holds the root of how often a weight is halved.
const SHADOW_FRAGMENT = /* glsl */ `#version 300 es
in vec4 vChannel;
in vec4 vFade;
out vec4 outColor;

void main() {
  float depth = vFade.w * (length(vFade.xy) - vFade.z);
  if (vFade.z > 0.0) depth = min(depth, ${DEEPEST_BEHIND_RING});
  outColor = vChannel * (vFade.w == 0.0 ? 1.0 : 0.5 * clamp(depth / ${DEEPEST}.0, 0.0, 1.0));
}`;

export const shadowProgram = (): GlProgram =>
  GlProgram.from({
    name: 'shadows',
    vertex: SHADOW_VERTEX,
    fragment: SHADOW_FRAGMENT,
    preferredFragmentPrecision: 'highp',
  });
