import { HUES } from "../../engine/presentation/index.ts";

export type Theme = Record<(typeof HUES)[number] | "paper" | "grid" | "axis" | "gray" | "label" | "ink", string>;

export const LIGHT: Theme = {
  paper: "#ffffff",
  grid: "#eff0f3",
  axis: "#d5d8df",
  gray: "#8a909c",
  label: "#646b78",
  ink: "#252a34",
  blue: "#2c6bd9",
  orange: "#e2711d",
  green: "#2a9461",
  red: "#d6404e",
  purple: "#8659d1",
  teal: "#12949f",
  gold: "#b98a08",
  pink: "#d1529c",
};

export const DARK: Theme = {
  paper: "#14171d",
  grid: "#1e222a",
  axis: "#363c48",
  gray: "#79818f",
  label: "#9aa2b1",
  ink: "#e3e6ec",
  blue: "#6aa3ff",
  orange: "#f79a4d",
  green: "#56c590",
  red: "#f4737e",
  purple: "#b08ff2",
  teal: "#45c4cf",
  gold: "#e2bb45",
  pink: "#ee86c3",
};

/** A scenario's colour, which is a name or a hex code, as `#rrggbb`. */
export function resolve(theme: Theme, color: string): string {
  if (!color.startsWith("#")) return theme[color as keyof Theme];
  return color.length === 4 ? color.replace(/[^#]/g, "$&$&") : color;
}

export function hue(theme: Theme, index: number): string {
  return theme[HUES[index % HUES.length]];
}

const mixtures = new Map<string, string>();

/** `from`, moved toward `to` by `share`. */
export function mix(from: string, to: string, share: number): string {
  const key = from + to + share;
  let mixed = mixtures.get(key);
  if (mixed === undefined) {
    const channel = (at: number) => {
      const [a, b] = [from, to].map((color) => parseInt(color.slice(at, at + 2), 16));
      return (256 + Math.round(a + (b - a) * share)).toString(16).slice(1);
    };
    if (mixtures.size > 4000) mixtures.clear();
    mixtures.set(key, (mixed = `#${channel(1)}${channel(3)}${channel(5)}`));
  }
  return mixed;
}

const SHADES = 48;
const ramps = new WeakMap<Theme, string[]>();

/** From blue at 0, through purple and pink, to orange at 1. */
export function ramp(theme: Theme, share: number): string {
  let shades = ramps.get(theme);
  if (!shades) {
    const stops = [theme.blue, theme.purple, theme.pink, theme.orange, theme.orange];
    const along = Array.from({ length: SHADES + 1 }, (_, k) => (3 * k) / SHADES);
    ramps.set(theme, (shades = along.map((at) => mix(stops[Math.floor(at)], stops[Math.floor(at) + 1], at % 1))));
  }
  return shades[Math.round(SHADES * Math.min(1, Math.max(0, share)))] ?? theme.gray;
}

/** The colour of one of several: distinct hues for a few, and a ramp for many. */
export function oneOf(theme: Theme, index: number, count: number): string {
  return count <= HUES.length ? hue(theme, index) : ramp(theme, index / (count - 1));
}
