import { useId } from "preact/hooks";

interface SelectProps<Value> {
  label: string;
  value: Value;
  choices: readonly Value[];
  name(choice: Value): string;
  onChange(choice: Value): void;
  disabled?: boolean;
}

export function Select<Value>(props: SelectProps<Value>) {
  const { label, value, choices, name, onChange, disabled } = props;
  const id = useId();
  return (
    <div class="select">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={choices.indexOf(value)}
        disabled={disabled}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex] as Value)}
      >
        {choices.map((choice, index) => (
          <option key={name(choice)} value={index}>
            {name(choice)}
          </option>
        ))}
      </select>
    </div>
  );
}
