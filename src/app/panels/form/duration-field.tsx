import type { VNode } from 'preact';
import { InputError } from '../../../scene/index.ts';
import { formatDuration, parseDuration } from '../../../simulation/index.ts';
import { CheckedField, type OptionalProps } from '../../ui/index.ts';

/** The seconds in a typed time, or the reason for refusing it. */
export function readDuration(text: string): number | string {
  try {
    return parseDuration(text);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** A length of time in seconds, typed as `1h 30m`. */
export function DurationField(props: OptionalProps<number> & { readonly placeholder?: string }): VNode {
  const { value, onChange, onClear } = props;
  const accept = (text: string): string | void => {
    if (text === '') return onClear();
    const read = readDuration(text);
    return typeof read === 'string' ? read : onChange(read);
  };
  return <CheckedField {...props} value={typeof value === 'number' ? formatDuration(value) : value} accept={accept} />;
}
