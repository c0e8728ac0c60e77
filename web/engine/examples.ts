import texts from "pendula:examples";

/** The files of web/examples, in the order of their names. */
export const examples: readonly { name: string; text: string }[] = Object.entries(texts).map(([name, text]) => ({
  name,
  text,
}));

export function exampleText(name: string): string | undefined {
  return Object.hasOwn(texts, name) ? texts[name] : undefined;
}
