import type { Command } from "./arguments.ts";

const SCENARIO = "SCENARIO is a file, - for standard input, a share link, or an example's name.";
const EXITS = "Exit status: 0 done, 2 bad input, 3 the run could not go on, or the study has no answer.";

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length)) + 3;
  return rows.map(([left, right]) => `  ${left.padEnd(width)}${right}`).join("\n");
}

export function commandHelp(name: string, { summary, operands, options, notes }: Command): string {
  const rows = Object.entries(options).map(([key, { value, help }]): [string, string] => [
    `--${key} ${value ?? ""}`,
    help,
  ]);
  return paragraphs([
    `Usage: pendula ${name} ${operands.usage}${rows.length > 0 ? " [options]" : ""}`,
    `${summary[0].toUpperCase()}${summary.slice(1)}.`,
    operands.usage.includes("SCENARIO") && SCENARIO,
    rows.length > 0 && `Options:\n${columns(rows)}`,
    notes,
    EXITS,
  ]);
}

export function overview(commands: Record<string, Command>): string {
  const rows = Object.entries(commands).map(([name, { operands, summary }]): [string, string] => [
    `${name} ${operands.usage}`,
    summary,
  ]);
  return paragraphs([
    "Pendula simulates mechanics in the plane.",
    "Usage: pendula COMMAND [options]",
    `Commands:\n${columns(rows)}`,
    SCENARIO,
    `  pendula run SCENARIO [--at T,T,… | --every DT | --on EVENT_OR_CONTACT] [--until T] [--get FORMULA]…
                       [--set PARAM=FORMULA]… [--method M] [--tolerance E] [--step H] [--stats] [--verify]
  pendula study SCENARIO NAME [--get FORMULA]… [--set PARAM=FORMULA]…`,
    '"pendula COMMAND --help" explains a command\'s options, and "pendula --version" prints the version.',
    EXITS,
  ]);
}

const paragraphs = (texts: (string | false | undefined)[]) => `${texts.filter(Boolean).join("\n\n")}\n`;
