export const MINUTE = 60;
export const HOUR = 60 * MINUTE;

/** Seconds as people read them: "1 h 30 min", "6 s". */
export function formatDuration(seconds: number): string {
  const tenths = Math.round(seconds * 10);
  const parts = [
    [Math.floor(tenths / (10 * HOUR)), 'h'],
    [Math.floor(tenths / (10 * MINUTE)) % 60, 'min'],
    [(tenths % (10 * MINUTE)) / 10, 's'],
  ] as const;
  const shown = parts.filter(([count]) => count > 0).map(([count, unit]) => `${count} ${unit}`);
  return shown.join(' ') || '0 s';
}
