const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** A number for people: few digits, a true minus, and an exponent where zeros would pile up. */
export function formatNumber(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "–" : value > 0 ? "∞" : "−∞";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = size === 0 || (size >= 1e-3 && size < Math.max(1e6, 10 ** digits));
  return (plain ? String(rounded) : rounded.toExponential().replace("e+", "e")).replaceAll("-", "−");
}

/** Short enough for a small field, and in characters that can be typed. */
export function formatEditable(value: number): string {
  return formatNumber(value, Math.abs(value) < 0.1 || Math.abs(value) >= 1e6 ? 4 : 6).replaceAll("−", "-");
}

/** As many decimals as a frame of playing at `speed` changes, so that the text keeps its width. */
export function formatTime(time: number, speed = 1): string {
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(speed) + 1e-9));
  return decimals > 7 ? time.toExponential(2) : time.toFixed(decimals);
}

export function formatPowerOfTen(exponent: number): string {
  if (exponent === 0 || exponent === 1) return String(10 ** exponent);
  return `10${String(exponent).replace(/./g, (digit) => SUPERSCRIPTS[Number(digit)] ?? "⁻")}`;
}

/** The least of 1, 2 or 5 times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least * (1 - 1e-9)) ?? 10);
}

export interface Tick {
  value: number;
  label: string;
}

/** The multiples of `step` from `low` to `high`, labelled with the digits that tell them apart. */
export function ticks(low: number, high: number, step: number): Tick[] {
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  if (!(count > 0 && count < 500)) return [];
  const digits = Math.min(17, Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high)) / step + 1)) + 1);
  return Array.from({ length: count }, (_, k) => (first + k) * step).map((value) => ({
    value,
    label: formatNumber(value, digits),
  }));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}
