import { computed, effect, signal, type Signal } from "@preact/signals";
import { DARK, LIGHT } from "../../player/paint/theme.ts";
import { applyTheme } from "../../player/ui/dom.ts";
import type { EntryName } from "../text/entries.ts";
import { readStored, writeStored } from "./storage.ts";

function media(query: string): Signal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches));
  return matches;
}

const systemIsDark = media("(prefers-color-scheme: dark)");
const chosen = signal(readStored("theme"));

export const isNarrow = media("(max-width: 820px)");
export const isDark = computed(() => (chosen.value ? chosen.value === "dark" : systemIsDark.value));
export const theme = computed(() => (isDark.value ? DARK : LIGHT));

/** Choosing what the system has goes back to following the system. */
export function toggleTheme(): void {
  const other = isDark.value ? "light" : "dark";
  chosen.value = isDark.value === systemIsDark.value ? other : undefined;
  writeStored("theme", chosen.value);
}

effect(() => {
  applyTheme(document.documentElement, theme.value);
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
});

export type Tab = "explore" | "plots" | "studies" | "build" | "text" | "equations" | "inspect";
export const tab = signal<Tab>("explore");
export interface DataFile {
  name: string;
  text: string;
}
export const dialog = signal<
  | "gallery"
  | "share"
  | "export"
  | { exportPlot: number }
  | { plot: number }
  | { versions: string }
  | { data: DataFile }
  | { refusal: string }
  | undefined
>(undefined);
/** The question whose form is open under Studies. */
export const question = signal<string | undefined>(undefined);
export const selection = signal<EntryName | undefined>(undefined);
/** A stretch of the text that the editor should show. */
export const reveal = signal<{ offset: number; length: number } | undefined>(undefined);
export const toast = signal<{ text: string } | undefined>(undefined);

export function showToast(text: string): void {
  toast.value = { text };
}

export function showInText({ offset, length }: { offset: number; length: number }): void {
  reveal.value = { offset, length };
  tab.value = "text";
}
