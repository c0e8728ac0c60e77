import { parse } from "jsonc-parser";
import { InputError } from "../engine/errors.ts";
import { examples as all, exampleText } from "../engine/examples.ts";
import { suggestion, type Command } from "./arguments.ts";
import { Exit, print } from "./output.ts";

export const examples: Command = {
  summary: "list the examples, or print one",
  operands: { usage: "[NAME]", least: 0, most: 1 },
  options: {},
  notes: "To start from one: pendula examples double-pendulum > mine.json",

  run({ operands: [wanted] }) {
    print(wanted === undefined ? list() : textOf(wanted));
    return Promise.resolve(Exit.done);
  },
};

const names = all.map(({ name }) => name);

function list(): string {
  const width = Math.max(...names.map((name) => name.length)) + 2;
  return all
    .map(({ name, text }) => `${name.padEnd(width)}${(parse(text) as { title?: string }).title ?? ""}\n`)
    .join("");
}

function textOf(name: string): string {
  const text = exampleText(name);
  if (text === undefined) throw new InputError(`there is no example "${name}"${suggestion(name, names)}`);
  return text;
}
