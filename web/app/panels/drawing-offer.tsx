import { coordinateNames } from "../../player/runs/default-plot.ts";
import { change } from "../state/document.ts";
import { loaded } from "../state/session.ts";
import { parse, setValue, valueAt, type Json } from "../text/json.ts";
import { Button } from "../widgets/basics.tsx";

/** Each coordinate is the angle of a link of length 1, which hangs from the one before. */
function pendulum(angles: string[]): Json {
  const end = (count: number): Json =>
    count === 0
      ? [0, 0]
      : [
          angles
            .slice(0, count)
            .map((q) => `sin(${q})`)
            .join(" + "),
          `-${angles
            .slice(0, count)
            .map((q) => `cos(${q})`)
            .join(" - ")}`,
        ];
  return angles.flatMap((_, k) => [
    { type: "segment", between: [end(k), end(k + 1)] },
    { type: "dot", at: end(k + 1), size: 8 },
  ]);
}

function point([x, y]: string[]): Json {
  const at = [x, y ?? 0];
  return [
    { type: "trail", at, style: "fading" },
    { type: "dot", at, size: 8 },
  ];
}

/** Stands in for the scene of typed equations that draw nothing. What it adds is a start, to edit in the text. */
export function DrawingOffer() {
  const { ensemble } = loaded.value;
  const names = ensemble?.first.usable ? coordinateNames(ensemble.first) : [];
  const draw = (make: (names: string[]) => Json) => () =>
    change((text) => {
      const plotted = valueAt(parse(text), ["plots"]) ? text : setValue(text, ["plots"], [{ y: names }]);
      return setValue(plotted, ["draw"], make(names));
    });
  return (
    <div class="drawing-offer">
      <span class="hint">Nothing is drawn.</span>
      {names.length > 0 && <Button label="Draw a point" look="outlined" onClick={draw(point)} />}
      {names.length > 0 && <Button label="Draw a pendulum" look="outlined" onClick={draw(pendulum)} />}
    </div>
  );
}
