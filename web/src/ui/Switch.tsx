import { useState } from "preact/hooks";
import { reportError } from "./Toasts";

interface SwitchProps {
  label: string;
  hint?: string;
  on: boolean;
  onChange(on: boolean): unknown;
  disabled?: boolean;
}

export function Switch({ label, hint, on, onChange, disabled }: SwitchProps) {
  // How many changes are on their way to the server.
  const [queued, setQueued] = useState(0);

  async function toggle() {
    setQueued((count) => count + 1);
    await Promise.resolve(onChange(!on)).catch(reportError);
    setQueued((count) => count - 1);
  }

  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={on}
      disabled={disabled}
      aria-busy={queued > 0}
      onClick={toggle}
    >
      <span class="switch-words">
        {label}
        {hint && <small>{hint}</small>}
      </span>
      <span class="switch-track" />
    </button>
  );
}
