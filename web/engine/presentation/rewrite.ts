/** The two dots of a range, a number, or a name with the dot before it or the bracket after it. */
const TOKEN = /\.\.|\d+(?:\.(?!\.)\d*)?(?:[eE][+-]?\d+|deg)?|(?:\.\s*)?[\p{L}_][\p{L}\p{N}_]*(?:\s*\()?/gu;

/** Replaces a name in a formula. A reading or a function of that name is left alone. */
export function replaceName(formula: string, name: string, replacement: string): string {
  return formula.replace(TOKEN, (token) => (token === name ? replacement : token));
}

export function substitute(formula: string, variable: string, value: string): string {
  return replaceName(formula, variable, `(${value})`);
}
