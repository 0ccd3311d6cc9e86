/** Sines of whole degrees are not exact, and a cell on a cone's very edge belongs to it. */
const EDGE_SLACK = 1e-9;

export interface Cone {
  readonly axisX: number;
  readonly axisY: number;
  readonly sinHalf: number;
  readonly cosHalf: number;
}

/** In degrees: `direction` is 0 to the right and 90 down, and `angle` is the whole width. */
export function coneOf(direction: number, angle: number): Cone {
  const axis = ((direction % 360) * Math.PI) / 180;
  const half = (angle * Math.PI) / 360;
  return { axisX: Math.cos(axis), axisY: Math.sin(axis), sinHalf: Math.sin(half), cosHalf: Math.cos(half) };
}

/** Whether a point at (dx, dy) from the tip is in the cone. Half a cell beside the axis counts, so a beam holds together. */
export function inCone(cone: Cone, dx: number, dy: number): boolean {
  const ahead = dx * cone.axisX + dy * cone.axisY;
  const aside = Math.abs(dy * cone.axisX - dx * cone.axisY);
  if (ahead > EDGE_SLACK && aside <= 0.5 + EDGE_SLACK) return true;
  return aside * cone.cosHalf - ahead * cone.sinHalf <= EDGE_SLACK;
}
