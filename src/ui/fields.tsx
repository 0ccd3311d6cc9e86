import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Choice, Field, type FieldProps, MIXED, type Mixed, useDraft } from './field.tsx';

interface ValueProps<Value> extends FieldProps {
  readonly value: Value | undefined | Mixed;
  readonly onChange: (value: Value) => void;
}

interface TextFieldProps extends ValueProps<string> {
  readonly placeholder?: string;
  readonly maxLength?: number;
  readonly autofocus?: boolean;
}

interface CheckedFieldProps extends Omit<TextFieldProps, 'onChange'> {
  /** Takes the text, or gives the reason for refusing it. */
  readonly accept: (text: string) => string | void;
}

/** Calls `onChange` on Enter or on leaving the field. */
export function TextField(props: TextFieldProps): VNode {
  return (
    <CheckedField
      {...props}
      accept={(text) => {
        props.onChange(text);
      }}
    />
  );
}

/** A text field whose text may be refused. */
export function CheckedField(props: CheckedFieldProps): VNode {
  const { value, accept, placeholder, maxLength = 200, autofocus } = props;
  const { input, problem } = useDraft(typeof value === 'string' ? value : '', (text) => accept(text.trim()));
  return (
    <Field {...props} problem={problem}>
      {(control) => (
        <input
          {...control}
          {...input}
          type="text"
          autocomplete="off"
          autofocus={autofocus}
          maxLength={maxLength}
          placeholder={value === MIXED ? 'Mixed' : placeholder}
        />
      )}
    </Field>
  );
}

interface SelectProps<Value extends string> extends ValueProps<Value> {
  readonly options: readonly Choice<Value>[];
  /** Shown while the value is none of the options. */
  readonly placeholder?: string;
}

/** The browser shows a choice as soon as it is made. Drawing again afterwards takes back one that was refused. */
function useChoosing<Value>(onChange: (value: Value) => void): (value: Value) => void {
  const [, redraw] = useState({});
  return (value) => {
    onChange(value);
    redraw({});
  };
}

export function Select<Value extends string>(props: SelectProps<Value>): VNode {
  const { value, options, placeholder } = props;
  const choose = useChoosing(props.onChange);
  const chosen = options.find((option) => option.value === value);
  return (
    <Field {...props}>
      {(control) => (
        <select
          {...control}
          value={chosen?.value ?? ''}
          onChange={(event) => choose(event.currentTarget.value as Value)}
        >
          {!chosen && (
            <option value="" disabled>
              {value === MIXED ? 'Mixed' : placeholder}
            </option>
          )}
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export interface OptionalProps<Value> extends ValueProps<Value> {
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

export function Toggle({ label, hint, disabled, value, onChange }: Omit<ValueProps<boolean>, 'hideLabel'>): VNode {
  const choose = useChoosing(onChange);
  return (
    <div class="toggle">
      <label>
        <input
          type="checkbox"
          checked={value === true}
          indeterminate={value === MIXED}
          disabled={disabled}
          onChange={(event) => choose(event.currentTarget.checked)}
        />
        {label}
      </label>
      {hint && <p class="field-note">{hint}</p>}
    </div>
  );
}

/** Gives `#rrggbb`, once, when the picker closes. */
export function ColorField(props: ValueProps<string>): VNode {
  const { value, onChange } = props;
  return (
    <Field {...props}>
      {(control) => (
        <>
          <input
            {...control}
            type="color"
            value={typeof value === 'string' ? value : '#808080'}
            onChange={(event) => onChange(event.currentTarget.value)}
          />
          {value === MIXED && <span class="muted">Mixed</span>}
        </>
      )}
    </Field>
  );
}
