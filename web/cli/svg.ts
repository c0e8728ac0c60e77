import { InputError } from "../engine/errors.ts";
import { ONE_SCENARIO, OVERRIDE_OPTIONS, type Command } from "./arguments.ts";
import { print, printError } from "./output.ts";
import { withScenario } from "./input.ts";
import { readTime } from "./times.ts";

export const svg: Command = {
  summary: "print the scene, a plot or a study as SVG",
  operands: ONE_SCENARIO,
  options: {
    plot: { value: "NAME", help: "a study, or a plot by its title or its number from 1" },
    at: { value: "T", help: "its time (default: that of a link, view.still, or 0; a plot's end)" },
    width: { value: "PIXELS", help: "default: 800, or 640 for a plot" },
    height: { value: "PIXELS", help: "default: 500, or what a plot needs" },
    theme: { value: "NAME", help: "light or dark (default: light)" },
    ...OVERRIDE_OPTIONS,
  },

  run(given) {
    const [width, height] = ["width", "height"].map((name) => given.whole(name, 50, 10_000));
    const [plot, at, theme = "light"] = [given.one("plot"), given.one("at"), given.one("theme")];
    if (theme !== "light" && theme !== "dark") throw new InputError(`--theme is light or dark, not "${theme}"`);
    return withScenario(given.operands[0], given.overrides(), async (simulation, input) => {
      const time = at === undefined ? undefined : readTime(simulation, "--at", at);
      const options = { ...input.overrides, width, height, theme } as const;
      const { plotSvg, sceneSvg } = await import("../player/still.ts");
      if (plot === undefined)
        return print(
          await sceneSvg(input.text, { ...options, time: time ?? input.opening?.time, view: input.opening?.view }),
        );
      const { svg, warnings } = await plotSvg(input.text, plot, { ...options, time });
      for (const warning of warnings) printError(`${input.name}: warning: ${warning}`);
      print(svg);
    });
  },
};
