import { readFileSync } from "node:fs";
import { InputError } from "../engine/errors.ts";
import { encodeLink, lengthWarning } from "../engine/link.ts";
import { standalonePage, type ShareOptions } from "../engine/share.ts";
import { ONE_SCENARIO, OVERRIDE_OPTIONS, type Arguments, type Command } from "./arguments.ts";
import { print, printError } from "./output.ts";
import { DEFAULT_PORT } from "./serve.ts";
import { withScenario } from "./input.ts";
import { readTime } from "./times.ts";

const DEFAULT_BASE = `http://localhost:${DEFAULT_PORT}/`;
const OPTIONS = { at: { value: "T", help: "the time at which it opens" }, ...OVERRIDE_OPTIONS };

export const link: Command = {
  summary: "print a share link",
  operands: ONE_SCENARIO,
  options: { base: { value: "URL", help: `the workbench's address (default: ${DEFAULT_BASE})` }, ...OPTIONS },
  run: (given) =>
    share(given, (text, options) => {
      const address = encodeLink(text, { base: DEFAULT_BASE, ...options });
      const warning = lengthWarning(address);
      if (warning) printError(`pendula: warning: ${warning}`);
      return `${address}\n`;
    }),
};

export const html: Command = {
  summary: "print one self-contained page",
  operands: ONE_SCENARIO,
  options: { base: { value: "URL", help: 'a workbench for "Open in the workbench" to lead to' }, ...OPTIONS },
  run(given) {
    const script = readFileSync(new URL("../pendula.js", import.meta.url), "utf8");
    return share(given, (text, options) => standalonePage(text, script, options));
  },
};

/** Loads the scenario first, so that a broken one is not handed on. */
function share(given: Arguments, make: (text: string, options: ShareOptions) => string): Promise<number> {
  const [at, base] = [given.one("at"), given.one("base")];
  if (base !== undefined && !/^(https?:\/\/|file:|\.{0,2}\/)/i.test(base)) {
    throw new InputError(`--base must be an address such as https://example.org/pendula/, not "${base}"`);
  }
  return withScenario(given.operands[0], given.overrides(), (simulation, { text, overrides, opening }) => {
    const start = at === undefined ? opening?.time : readTime(simulation, "--at", at);
    print(
      make(text, { ...overrides, ...opening, time: start, title: simulation.description.title, ...(base && { base }) }),
    );
  });
}
