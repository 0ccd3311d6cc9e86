export interface NumberRange {
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
}

const inFull = (value: number): string => value.toLocaleString('en-US', { maximumFractionDigits: 6 });

/** The number typed, or the reason for refusing it. */
export function readNumber(typed: string, { min = -Infinity, max = Infinity, integer }: NumberRange): number | string {
  const text = typed.trim().replace('−', '-');
  if (/^[+-]?[1-9]\d{0,2}(,\d{3})+$/.test(text)) return 'Leave out the comma, or use a point for a fraction.';
  const value = /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
  if (!Number.isFinite(value)) return 'Enter a number.';
  if (integer && !Number.isInteger(value)) return 'Enter a whole number.';
  if (value >= min && value <= max) return value;
  if (max === Infinity) return `Must be at least ${inFull(min)}.`;
  return min === -Infinity ? `Must be at most ${inFull(max)}.` : `Must be from ${inFull(min)} to ${inFull(max)}.`;
}
