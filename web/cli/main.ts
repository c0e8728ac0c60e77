#!/usr/bin/env node
import { version } from "../../package.json";
import { InputError } from "../engine/errors.ts";
import { Arguments, suggestion, type Command } from "./arguments.ts";
import { check } from "./check.ts";
import { examples } from "./examples.ts";
import { commandHelp, overview } from "./help.ts";
import { Exit, print, printError } from "./output.ts";
import { describeError } from "./report.ts";
import { run } from "./run.ts";
import { serve } from "./serve.ts";
import { html, link } from "./share.ts";
import { study } from "./study.ts";
import { svg } from "./svg.ts";

const COMMANDS: Record<string, Command> = { run, study, check, link, html, svg, serve, examples };

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) return answer(printError, overview(COMMANDS).trimEnd(), Exit.badInput);
  if (name === "help" && args.length > 0) return main([args[0], "--help"]);
  if (["help", "--help", "-h"].includes(name)) return answer(print, overview(COMMANDS));
  if (["--version", "-v"].includes(name)) return answer(print, `${version}\n`);
  if (!Object.hasOwn(COMMANDS, name)) {
    const hint = /\.jsonc?$/.test(name)
      ? `; did you mean "pendula run ${name}"?`
      : suggestion(name, Object.keys(COMMANDS));
    throw new InputError(`unknown command "${name}"${hint || '; see "pendula --help"'}`);
  }
  const command = COMMANDS[name];
  const given = new Arguments(args, { ...command.options, help: { help: "" } });
  if (given.has("help")) return answer(print, commandHelp(name, command));
  const { usage, least, most } = command.operands;
  if (given.operands.length < least) throw new InputError(`"${name}" needs ${usage}; see "pendula ${name} --help"`);
  if (given.operands.length > most) {
    const hint = "put quotes around a formula with spaces, and repeat an option for each of its values";
    throw new InputError(`"${given.operands[most]}" is one argument too many; ${hint}`);
  }
  return command.run(given);
}

function answer(write: (text: string) => void, text: string, status: number = Exit.done): number {
  write(text);
  return status;
}

// An error that reaches this is not the input's fault: a full disk, a broken installation.
process.on("uncaughtException", (error) => {
  printError(`pendula: ${process.env.PENDULA_DEBUG ? error.stack : error.message}`);
  process.exit(Exit.fault);
});

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  const { text, status } = describeError(error);
  printError(text);
  process.exitCode = status;
}
