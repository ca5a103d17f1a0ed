// One of a few choices, side by side. They are radio buttons, so the arrow keys move among them.
import { useId } from 'preact/hooks';

interface Props<Value extends string> {
  readonly label: string;
  readonly look?: 'segments' | 'tabs';
  readonly choices: readonly (readonly [value: Value, title: string])[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

export function Choice<Value extends string>({ label, look = 'segments', choices, value, onChange }: Props<Value>) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} class={`choice ${look}`}>
      {choices.map(([each, title]) => (
        <label key={each}>
          <input type="radio" name={name} checked={each === value} onChange={() => onChange(each)} />
          <span>{title}</span>
        </label>
      ))}
    </div>
  );
}
