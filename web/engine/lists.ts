/** Splits at the commas that stand outside all brackets. */
export function splitList(list: string): string[] {
  const items = [""];
  let depth = 0;
  for (const character of list) {
    if ("([".includes(character)) depth++;
    if (")]".includes(character)) depth--;
    if (character === "," && depth <= 0) items.push("");
    else items[items.length - 1] += character;
  }
  return items;
}
