// The little DOM that the player needs. Nothing is parsed from strings, so it works under a strict policy.
import type { Theme } from "../paint/theme.ts";

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

const ICONS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M7.5 5.5h2.5v13h-2.5zM14 5.5h2.5v13h-2.5z",
  restart: "M5 5v4.5h4.5M5.5 9.5a7.3 7.3 0 1 1-.5 4.5",
  reset: "M9 6l-4 4 4 4M5 10h9.5a4.5 4.5 0 0 1 0 9h-3.5",
  back: "M14.5 7l-5 5 5 5",
  forward: "M9.5 7l5 5-5 5",
  loop: "M16.5 3.5l3 3-3 3M19 6.5h-10a4.5 4.5 0 0 0-4.5 4.5M7.5 20.5l-3-3 3-3M5 17.5h10a4.5 4.5 0 0 0 4.5-4.5",
  fit: "M4.5 9v-4.5h4.5M15 4.5h4.5v4.5M19.5 15v4.5h-4.5M9 19.5h-4.5v-4.5",
};

export function icon(name: keyof typeof ICONS): SVGElement {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export function iconButton(name: keyof typeof ICONS, label: string, act: () => void): HTMLButtonElement {
  const attributes = { type: "button", class: `pd-button pd-${name}`, title: label, "aria-label": label };
  const button = element("button", attributes, icon(name));
  button.addEventListener("click", act);
  return button;
}

export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Gives the style sheet the theme's colours, as `--paper`, `--ink` and so on. */
export function applyTheme(target: HTMLElement, theme: Theme): void {
  for (const [name, color] of Object.entries(theme)) target.style.setProperty(`--${name}`, color);
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
