// The browser's storage can be full, or forbidden, and may hold what another version wrote.
const PREFIX = "pendula.";

/** By name, since even getting a forbidden storage throws. */
type Area = "localStorage" | "sessionStorage";

export function readStored(key: string, area: Area = "localStorage"): unknown {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Undefined forgets. False if the browser refused. */
export function writeStored(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keysUnder(start: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}
