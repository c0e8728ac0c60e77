import { InputError } from "../engine/errors.ts";
import { ONE_SCENARIO, OVERRIDE_OPTIONS, type Command } from "./arguments.ts";
import { print } from "./output.ts";
import { withScenario } from "./source.ts";
import { readTime } from "./times.ts";

export const svg: Command = {
  summary: "print a still of the scene as SVG",
  operands: ONE_SCENARIO,
  options: {
    at: { value: "T", help: "its time (default: that of a link, or view.still, or 0)" },
    width: { value: "PIXELS", help: "default: 800" },
    height: { value: "PIXELS", help: "default: 500" },
    theme: { value: "NAME", help: "light or dark (default: light)" },
    ...OVERRIDE_OPTIONS,
  },

  run(given) {
    const [width, height] = ["width", "height"].map((name) => given.whole(name, 50, 10_000));
    const [at, theme = "light"] = [given.one("at"), given.one("theme")];
    if (theme !== "light" && theme !== "dark") throw new InputError(`--theme is light or dark, not "${theme}"`);
    return withScenario(given.operands[0], given.overrides(), async (simulation, source) => {
      const time = at === undefined ? source.time : readTime(simulation, "--at", at);
      const { sceneSvg } = await import("../player/still.ts");
      print(await sceneSvg(source.text, { ...source.overrides, time, width, height, theme }));
    });
  },
};
