// Evaluates the TeX that `equations()` prints, as a reader would.

const FUNCTIONS = {
  ...Object.fromEntries(["sin", "cos", "tan", "exp", "sinh", "cosh", "tanh"].map((name) => [name, Math[name]])),
  ...{ ln: Math.log, arcsin: Math.asin, arccos: Math.acos, arctan: Math.atan, sgn: Math.sign },
};
const BRACES = String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`;
const SYMBOL = new RegExp(String.raw`^(?:\\Delta )?(?:\\[a-zA-Z]+(?:${BRACES})?|[a-zA-Z])(?:_${BRACES})?`);

/** `values` has a number for each symbol, by its TeX. */
export function evaluateTex(tex, values) {
  let rest = tex.replace(/\\operatorname\{(\w+)\}/g, "\\$1");
  const take = (pattern) => {
    const found = pattern.exec((rest = rest.trimStart()));
    if (found) rest = rest.slice(found[0].length);
    return found;
  };
  const closedBy = (closer) => {
    const value = sum();
    if (!take(closer)) throw new Error(`${closer} is missing at "${rest}" in ${tex}`);
    return value;
  };
  const exponent = () => {
    const found = take(/^\^\{(-?[\d.]+)(?:\/(\d+))?\}/);
    return found ? found[1] / (found[2] ?? 1) : 1;
  };
  const primary = () => {
    const number = take(/^[\d.]+/);
    if (number) return Number(number[0]);
    if (take(/^\\left\(/)) return closedBy(/^\\right\)/);
    if (take(/^\\left\|/)) return Math.abs(closedBy(/^\\right\|/));
    if (take(/^\\frac\{/)) return closedBy(/^\}\{/) / closedBy(/^\}/);
    if (take(/^\\sqrt\{/)) return Math.sqrt(closedBy(/^\}/));
    const symbol = take(SYMBOL)?.[0];
    if (symbol && Object.hasOwn(FUNCTIONS, symbol.slice(1))) {
      const power = exponent();
      return FUNCTIONS[symbol.slice(1)](primary()) ** power;
    }
    if (symbol === "\\pi") return Math.PI;
    if (!(symbol in values)) throw new Error(`no value for ${symbol} in ${tex}`);
    return values[symbol];
  };
  const product = () => {
    let value = 1;
    do value *= primary() ** exponent();
    while (take(/^\\cdot/) || !/^([-+}]|\\right|$)/.test(rest));
    return value;
  };
  const sum = () => {
    let value = take(/^-/) ? -product() : product();
    for (let sign; (sign = take(/^[-+]/));) value += sign[0] === "-" ? -product() : product();
    return value;
  };
  return closedBy(/^$/);
}
