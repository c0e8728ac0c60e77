import { either, flag, list, may, object, refine, text } from "./readers.ts";
import type { Read } from "./readers.ts";
import { constant, point, positive, range } from "./values.ts";

const layers = object({
  bodies: may(flag, "The bodies."),
  springs: may(flag, "The springs."),
  joints: may(flag, "The joints."),
  trails: may(flag, "The trails."),
  axes: may(flag, "A grid in metres."),
  impacts: may(flag, "A brief ring at each impact."),
  velocities: may(flag, "An arrow at each centre of mass."),
  forces: may(flag, "The net force on each body, and applied forces."),
  reactions: may(flag, "Each joint's force on its second body."),
  moments: may(flag, "Beams coloured by their bending moment."),
  contacts: may(flag, "Normal and friction forces where bodies touch."),
  centers: may(flag, "Centres of mass."),
  nearest: may(flag, "Each contact's nearest points, their normals and the line between them."),
  margins: may(flag, "Outlines grown by the margin of a soft contact."),
  names: may(flag, "The bodies' names."),
});
export type Layers = Read<typeof layers>;
export const LAYER_NAMES = Object.keys(layers.schema.properties ?? {}).filter((name) => name !== "centres");

export const view = object({
  x: may(range, "[from, to]: kept in sight, in metres."),
  y: may(range, "[from, to]: kept in sight, in metres."),
  follow: may(point, "A point that the view moves with."),
  speed: may(positive, "Simulated seconds in a second of playing."),
  loop: may(flag, "Start again at the end."),
  show: may(layers, "Layers to turn on or off."),
  still: may(constant, "The time of the picture for a thumbnail or for print."),
  topic: may(text, "The heading that a gallery lists the scenario under."),
});
export type View = Read<typeof view>;

export const notes = either(
  refine(list(text), (lines) => lines.join("\n")),
  text,
);
