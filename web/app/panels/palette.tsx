import type { ComponentChildren } from "preact";
import { PARTS, type Part, type PartName } from "../build/parts.ts";
import { begun, choosePart, cursor, describePick, part } from "../build/tool.ts";
import { viewport } from "../state/session.ts";

const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Paths on a square of 24. */
const GLYPHS: Record<PartName | "select", string> = {
  select: "M6 4l12 7-5.5 1.5L10 18z",
  particle: ring(12, 12, 2.4) + ring(12, 12, 1),
  rod: "M4.5 17l12.5-12.5a1.75 1.75 0 0 1 2.5 2.5L7 19.5a1.75 1.75 0 0 1-2.5-2.5z",
  disc: `${ring(12, 12, 7.5)}M15 12h4.5`,
  box: "M4.5 6.5h15v11h-15z",
  beam: "M4 6v12M4 9.5c6 0 11 1 16.5 5l-1.5 2.2C14 13.2 10 12.5 4 12.5",
  wall: "M10 4v16M10 8l4-3M10 12l4-3M10 16l4-3M10 20l4-3",
  ground: "M3 12h18M7 12l-3 4M11 12l-3 4M15 12l-3 4M19 12l-3 4",
  pin: `${ring(12, 12, 3)}M10 14.5l-5 5M15 11l6-3`,
  motor: `${ring(12, 12, 2.5)}M18.5 8a7.5 7.5 0 1 0 1 4M18.8 4.2v4h-4`,
  weld: "M9.5 9.5h5v5h-5zM9.5 14.5L5 19M14.5 11l6-3",
  slot: `M3 8.5h18M3 15.5h18${ring(12, 12, 2.5)}`,
  slider: "M2.5 12h5M16.5 12h5M7.5 8.5h9v7h-9z",
  link: `M7.5 16.5l9-9${ring(6, 18, 2)}${ring(18, 6, 2)}`,
  rope: `M5 6c1 11 7 14 12 7${ring(18.2, 11, 2.2)}`,
  cable: `${ring(12, 8, 4.5)}M7.5 8v8M16.5 8v12M5.5 16h4v4h-4z`,
  gear: `${ring(12, 12, 6)}${ring(12, 12, 1.5)}M12 3v3M12 18v3M3 12h3M18 12h3M5.6 5.6l2.2 2.2M16.2 16.2l2.2 2.2M5.6 18.4l2.2-2.2M16.2 7.8l2.2-2.2`,
  roll: `${ring(12, 11, 6)}M12 11l4-4.4M3 17h18`,
  track: `M3 6c3 14 12 14 18 3${ring(11.3, 15.8, 2.4)}`,
  skate: "M3 17h14c2.5 0 4-1.5 4-3.5M7 17v-3h8v3M11 14V6",
  spring: "M2 12h3l2-4 3 8 3-8 3 8 2-4h4",
  torsion: "M12 12a1.5 1.5 0 0 1 3 0a3.5 3.5 0 0 1-7 0a5.5 5.5 0 0 1 11 0v8",
  contact: `${ring(7.5, 12, 4.5)}${ring(16.5, 12, 4.5)}M12 3v3M12 18v3`,
};

function Tool({ name }: { name?: PartName }) {
  const choose = ({ detail }: MouseEvent) => {
    choosePart(name);
    // From the keyboard, the arrow keys and Enter go on in the scene.
    if (name && detail === 0) viewport.surface.canvas.focus();
  };
  return (
    <button type="button" aria-pressed={part.value === name} onClick={choose}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={GLYPHS[name ?? "select"]} />
      </svg>
      {name ? PARTS[name].label : "Select"}
    </button>
  );
}

function Prompt() {
  const chosen: Part | undefined = part.value && PARTS[part.value];
  return (
    <p class="hint prompt" role="status">
      {chosen
        ? `${chosen.prompts[Math.min(1, begun.value.length)]} Click, or use the arrow keys and Enter. Alt turns snapping off.`
        : "Click something to edit it. While paused, drag a body to move its start, or its handle to turn it."}
      {chosen && cursor.value && <span class="unseen">{describePick(cursor.value)}</span>}
    </p>
  );
}

export function Palette({ children }: { children: ComponentChildren }) {
  return (
    <div class="section">
      <div class="palette" role="group" aria-label="Tools">
        <Tool />
        {(Object.keys(PARTS) as PartName[]).map((name) => (
          <Tool key={name} name={name} />
        ))}
      </div>
      <Prompt />
      {children}
    </div>
  );
}
