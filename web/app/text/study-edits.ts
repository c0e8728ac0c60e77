// How questions, and their answers, are written into the text.
import { freshName, prune } from "./entries.ts";
import { isObject, parse, setValue, valueAt, type Json, type JsonObject } from "./json.ts";

/** `stem` itself if that is free. Studies and tables have names of their own. */
export function freeName(text: string, section: "studies" | "tables" | "measures" | "params", stem: string): string {
  const scenario = parse(text) ?? {};
  if (section === "measures" || section === "params") return freshName(scenario, stem, true);
  let name = stem;
  for (let number = 2; valueAt(scenario, [section, name]) !== undefined; number++) name = `${stem}${number}`;
  return name;
}

export function addStudy(text: string, stem: string, study: JsonObject): string {
  return setValue(text, ["studies", freeName(text, "studies", stem)], study);
}

export function addPlot(text: string, plot: Json): string {
  const plots = valueAt(parse(text), ["plots"]);
  return setValue(text, ["plots", Array.isArray(plots) ? plots.length : 0], plot);
}

/** A param that was swept then has that one value. */
export function withParams(text: string, values: Record<string, number | string>): string {
  return Object.entries(values).reduce((result, [name, value]) => {
    const isLong = isObject(valueAt(parse(result), ["params", name]));
    return prune(setValue(result, ["params", name, ...(isLong ? ["value"] : [])], value), ["sweep", name]);
  }, text);
}
