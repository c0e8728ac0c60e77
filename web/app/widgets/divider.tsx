import { clamp } from "../../player/paint/numbers.ts";

interface DividerProps {
  label: string;
  /** The edge of its parent that it lies on. The opposite edge stays where it is. */
  edge: "left" | "top";
  size: number;
  least: number;
  resize: (size: number) => unknown;
}

const KEY_STEPS: Record<string, number | undefined> = { ArrowLeft: 20, ArrowUp: 20, ArrowRight: -20, ArrowDown: -20 };

export function Divider({ label, edge, size, least, resize }: DividerProps) {
  const most = Math.round(edge === "left" ? 0.6 * innerWidth : innerHeight - 280);
  const set = (to: number) => resize(Math.round(clamp(to, least, most)));
  return (
    <div
      class={`divider ${edge}`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={edge === "left" ? "vertical" : "horizontal"}
      aria-valuemin={least}
      aria-valuemax={most}
      aria-valuenow={size}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) =>
        currentTarget.hasPointerCapture(pointerId) &&
        set(edge === "left" ? innerWidth - clientX : innerHeight - clientY)
      }
      onKeyDown={({ key }) => KEY_STEPS[key] && set(size + KEY_STEPS[key])}
    />
  );
}
