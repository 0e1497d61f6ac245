import type { ComponentChildren, TargetedMouseEvent } from "preact";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "../art/Icon";
import { go } from "../device/route";
import { reportError } from "./Toasts";
import { useIrreversible } from "./tapGuard";
import { WholeNames } from "./WholeNames";

type Look = "primary" | "plain" | "quiet" | "row" | "chip";

interface ButtonProps {
  /** While a returned promise is pending, taps are ignored. If it fails, the reason is shown. */
  onClick(event: TargetedMouseEvent<HTMLButtonElement>): unknown;
  children?: ComponentChildren;
  look?: Look;
  icon?: IconName;
  /** For a button that shows only an icon. */
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** One tap on it does what cannot be undone, so it ignores taps just after it appears. */
  irreversible?: boolean;
  /** Whether taps count while the last one is pending. It is the default for a toggle. */
  repeatable?: boolean;
}

export function Button(props: ButtonProps) {
  const { onClick, children, look = "plain", icon, label, pressed, disabled } = props;
  const [busy, setBusy] = useState(false);
  const ref = useIrreversible<HTMLButtonElement>(props.irreversible ?? false);

  async function click(event: TargetedMouseEvent<HTMLButtonElement>) {
    const repeatable = props.repeatable ?? pressed !== undefined;
    if (busy && !repeatable) {
      return;
    }
    const result = onClick(event);
    if (result instanceof Promise) {
      setBusy(true);
      await result.catch(reportError);
      setBusy(false);
    }
  }

  return (
    <button
      ref={ref}
      type="button"
      class={`button ${look} ${children ? "" : "icon-only"}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      aria-busy={busy}
      disabled={disabled}
      onClick={click}
    >
      {icon && <Icon name={icon} />}
      {typeof children === "string" ? <WholeNames text={children} /> : children}
    </button>
  );
}

interface LinkProps {
  to: string;
  children?: ComponentChildren;
  look?: Look;
  icon?: IconName;
  label?: string;
}

export function LinkButton({ to, children, look = "plain", icon, label }: LinkProps) {
  function follow(event: MouseEvent) {
    if (!event.metaKey && !event.ctrlKey) {
      event.preventDefault();
      go(to);
    }
  }

  const classes = `button ${look} ${children ? "" : "icon-only"}`;
  return (
    <a class={classes} href={to} aria-label={label} onClick={follow}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}
