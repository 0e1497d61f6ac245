import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../art/Icon";

interface BannerProps {
  icon: IconName;
  kind?: string;
  children: ComponentChildren;
  buttons?: ComponentChildren;
}

export function Banner({ icon, kind = "", children, buttons }: BannerProps) {
  return (
    <div class={`banner ${kind}`}>
      <Icon name={icon} />
      <p>{children}</p>
      {buttons && <div class="banner-buttons">{buttons}</div>}
    </div>
  );
}
