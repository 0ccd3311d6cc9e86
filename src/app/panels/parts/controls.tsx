import type { ComponentChildren, VNode } from 'preact';
import { InputError } from '../../../scene/index.ts';
import { formatDuration, parseDuration } from '../../../simulation/index.ts';
import { CheckedField, type Choice, type FieldProps, type Mixed, Select } from '../../ui/index.ts';

interface OptionalProps<Value> extends FieldProps {
  readonly value: Value | undefined | Mixed;
  readonly onChange: (value: Value) => void;
  readonly onClear: () => void;
}

interface OptionalSelectProps<Value extends string> extends OptionalProps<Value> {
  readonly options: readonly Choice<Value>[];
  /** The words for having no value. */
  readonly none: string;
}

/** Not the empty text, which the select itself uses for mixed values. */
const NONE = '\0';

export function OptionalSelect<Value extends string>(props: OptionalSelectProps<Value>): VNode {
  const { value, options, none, onChange, onClear } = props;
  return (
    <Select<Value | typeof NONE>
      {...props}
      value={value ?? NONE}
      options={[{ value: NONE, label: none }, ...options]}
      onChange={(chosen) => (chosen === NONE ? onClear() : onChange(chosen))}
    />
  );
}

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

/** Marks a figure that no rule text gives. */
export function Ours(): VNode {
  return (
    <span class="ours" title="The rule text gives no figure for this, so we chose one. You can change it.">
      ours
    </span>
  );
}

interface EntryProps {
  readonly color?: string;
  readonly name: string;
  /** At the end of the first line. */
  readonly value?: ComponentChildren;
  /** A second line. */
  readonly detail?: ComponentChildren;
  readonly expanded?: boolean;
  readonly onClick: () => void;
}

/** A line of a list that leads to its thing. */
export function Entry({ color, name, value, detail, expanded, onClick }: EntryProps): VNode {
  return (
    <button type="button" class="entry" aria-expanded={expanded} onClick={onClick}>
      {color && <span class="swatch" style={{ background: color }} />}
      <span class="entry-name">{name}</span> <span class="entry-value">{value}</span>{' '}
      {detail && <span class="entry-detail">{detail}</span>}
    </button>
  );
}
