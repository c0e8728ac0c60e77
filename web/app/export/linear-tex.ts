import type { EquationSection } from "../../engine/description.ts";
import type { LinearSystem } from "../../engine/linear-system.ts";

const TITLE = "Linear equations";
const MAX_STATES = 12;

const nameTex = (name: string) =>
  `\\text{${name.replace(/[\\{}_^#$%&~]/g, (sign) => ("\\^~".includes(sign) ? `\\char\`\\${sign}{}` : `\\${sign}`))}}`;
const matrixTex = (rows: string[][]) =>
  `\\begin{bmatrix}${rows.map((row) => row.join(" & ")).join(" \\\\ ")}\\end{bmatrix}`;

function numbersTex(rows: number[][]): string {
  const largest = Math.max(...rows.flat().map(Math.abs));
  const tex = (value: number) =>
    Math.abs(value) <= 1e-13 * largest
      ? "0"
      : String(Number(value.toPrecision(5))).replace(/e\+?(.*)/, "\\cdot 10^{$1}");
  return matrixTex(rows.map((row) => row.map(tex)));
}

export function linearSection(system: LinearSystem | string, inputs: string[], outputs: string[]): EquationSection {
  if (typeof system === "string") return { title: TITLE, note: system.replaceAll("`", "") };
  const { states, A, B, C, D, D1, D2 } = system;
  if (states.length === 0) return { title: TITLE, note: "Nothing is free to move at the equilibrium." };
  if (states.length > MAX_STATES)
    return { title: TITLE, note: `They have ${states.length} states. The library's linearSystem gives the matrices.` };
  const vector = (symbol: string, names: string[]) =>
    `${symbol} = \\delta ${matrixTex(names.map((name) => [nameTex(name)]))}`;
  const rates = (
    [
      ["D_1", "\\dot u", D1],
      ["D_2", "\\ddot u", D2],
    ] as const
  ).filter(([, , rows]) => rows.flat().some(Boolean));
  const lines = [`\\dot x = A x${inputs.length > 0 ? " + B u" : ""}`, vector("x", states), `A = ${numbersTex(A)}`];
  if (inputs.length > 0) {
    lines.push(
      `y = C x + D u${rates.map(([name, rate]) => ` + ${name} ${rate}`).join("")}`,
      `${vector("u", inputs)}, \\quad ${vector("y", outputs)}`,
      ...Object.entries({ B, C, D }).map(([name, rows]) => `${name} = ${numbersTex(rows)}`),
      ...rates.map(([name, , rows]) => `${name} = ${numbersTex(rows)}`),
    );
  }
  return { title: TITLE, note: "For small changes about the equilibrium, with the params as they are now.", lines };
}
