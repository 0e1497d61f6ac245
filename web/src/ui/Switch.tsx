import { reportError } from "./Toasts";

interface SwitchProps {
  label: string;
  hint?: string;
  on: boolean;
  onChange(on: boolean): unknown;
  disabled?: boolean;
}

export function Switch({ label, hint, on, onChange, disabled }: SwitchProps) {
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={on}
      disabled={disabled}
      onClick={() => Promise.resolve(onChange(!on)).catch(reportError)}
    >
      <span class="switch-words">
        {label}
        {hint && <small>{hint}</small>}
      </span>
      <span class="switch-track" />
    </button>
  );
}
