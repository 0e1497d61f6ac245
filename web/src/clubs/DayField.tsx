import { useId } from "preact/hooks";

interface DayFieldProps {
  label: string;
  /** Of the form 2025-03-14, or empty. */
  day: string;
  latest?: string;
  onChange(day: string): void;
}

export function DayField({ label, day, latest = "9999-12-31", onChange }: DayFieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="date"
        value={day}
        max={latest}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}
