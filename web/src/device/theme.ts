import { stored } from "./storage";

export const THEMES = ["auto", "dark", "light"] as const;
export type Theme = (typeof THEMES)[number];

export const theme = stored<Theme>("theme", "auto");

export function followTheme(): void {
  const prefersLight = matchMedia("(prefers-color-scheme: light)");
  const show = () => {
    const light = theme.value === "auto" ? prefersLight.matches : theme.value === "light";
    const root = document.documentElement;
    root.dataset.theme = light ? "light" : "dark";
    const ground = getComputedStyle(root).getPropertyValue("--ground");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", ground);
  };
  theme.subscribe(show);
  prefersLight.addEventListener("change", show);
  show();
}
