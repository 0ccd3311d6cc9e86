/** The edges of a polygon that is a flat list of x and y. */
export function edgesOf(ring) {
  const corners = Array.from({ length: ring.length / 2 }, (_, i) => [ring[2 * i], ring[2 * i + 1]]);
  return corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
}

export function isInside(ring, [x, y]) {
  const crossed = edgesOf(ring).filter(
    ([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]),
  );
  return crossed.length % 2 === 1;
}

export function distanceToSegment(a, b, [x, y]) {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const share = Math.min(1, Math.max(0, ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(a[0] + share * dx - x, a[1] + share * dy - y);
}

export const distanceToRing = (ring, point) =>
  Math.min(...edgesOf(ring).map(([a, b]) => distanceToSegment(a, b, point)));

export const areaOfRing = (ring) => edgesOf(ring).reduce((sum, [a, b]) => sum + (a[0] * b[1] - a[1] * b[0]) / 2, 0);
