// Each peer is used its fastest way: terrain as bytes, falloff from a table, the maximum written straight to the map.
// They share no callbacks, since a callback that served several peers would be compiled worse for each.
import { Mrpas } from 'mrpas';
import { FOV } from 'rot-js';

export function recursiveShadowcasting({ settings, terrain, lights }, { reach, table }) {
  const { width, height } = settings.grid;
  const map = new Uint8Array(width * height);
  const fov = new FOV.RecursiveShadowcasting(
    (x, y) => x >= 0 && y >= 0 && x < width && y < height && terrain[y * width + x] === 0,
  );
  let lightX = 0;
  let lightY = 0;
  const stamp = (x, y) => {
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    const value = table[(x - lightX) * (x - lightX) + (y - lightY) * (y - lightY)];
    if (value > map[y * width + x]) map[y * width + x] = value;
  };
  for (const { at } of lights) {
    lightX = at[0] | 0;
    lightY = at[1] | 0;
    fov.compute(lightX, lightY, reach, stamp);
  }
  return map;
}

export function preciseShadowcasting({ settings, terrain, lights }, { reach, table }) {
  const { width, height } = settings.grid;
  const map = new Uint8Array(width * height);
  const isOnMap = (x, y) => x >= 0 && y >= 0 && x < width && y < height;
  const fov = new FOV.PreciseShadowcasting((x, y) => isOnMap(x, y) && terrain[y * width + x] === 0);
  for (const { at } of lights) {
    const [lightX, lightY] = [at[0] | 0, at[1] | 0];
    fov.compute(lightX, lightY, reach, (x, y) => {
      if (!isOnMap(x, y)) return;
      map[y * width + x] = Math.max(map[y * width + x], table[(x - lightX) ** 2 + (y - lightY) ** 2]);
    });
  }
  return map;
}

export function mrpas({ settings, terrain, lights }, { reach, table }) {
  const { width, height } = settings.grid;
  const map = new Uint8Array(width * height);
  const fov = new Mrpas(width, height, (x, y) => terrain[y * width + x] === 0);
  // It asks which cells this light has reached. Numbering the lights saves clearing that record for each.
  const reachedBy = new Int32Array(width * height);
  let number = 0;
  let lightX = 0;
  let lightY = 0;
  const isReached = (x, y) => reachedBy[y * width + x] === number;
  const stamp = (x, y) => {
    const cell = y * width + x;
    reachedBy[cell] = number;
    const value = table[(x - lightX) * (x - lightX) + (y - lightY) * (y - lightY)];
    if (value > map[cell]) map[cell] = value;
  };
  for (const { at } of lights) {
    number++;
    lightX = at[0] | 0;
    lightY = at[1] | 0;
    fov.compute(lightX, lightY, reach, isReached, stamp);
  }
  return map;
}
