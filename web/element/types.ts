// The public face of <pendula-sim>.
import type { Message } from "../engine/errors.ts";
import type { Simulation } from "../engine/simulation.ts";

/** The `detail` of each event. None of them bubbles. */
export interface PendulaEventMap {
  /** A scenario has loaded, and stands at its start time. */
  ready: CustomEvent<null>;
  /** A slider was moved or reset. `set` is what the attribute of that name and the sliders have changed, by param. */
  params: CustomEvent<{ set: Readonly<Record<string, number | string>> }>;
  /** The time has changed; at most once a frame. */
  time: CustomEvent<{ time: number }>;
  /** Playing passed an impact or touch-down of the contact `name`. */
  impact: CustomEvent<{ time: number; name: string; x: number; y: number; impulse: number }>;
  /** Playing passed a firing of the scenario's event `name`. */
  fire: CustomEvent<{ time: number; name: string }>;
  /** The run has given a warning, which the element shows too. */
  warning: CustomEvent<{ message: string }>;
  /** The scenario was refused, or its run cannot go on. The element shows the same message. */
  error: CustomEvent<{ message: string; messages: readonly Message[] }>;
}

export interface PendulaElement extends HTMLElement {
  /** Settles when the present scenario has loaded, or failed to. Asking for it wakes a sleeping element. */
  readonly ready: Promise<void>;
  /** The attribute. */
  src: string;
  /** The attribute: the scenario's text. An object may be assigned too. */
  get scenario(): string;
  set scenario(value: string | object);
  /** Setting it seeks, and `read` then gives the values at that time. */
  time: number;
  readonly playing: boolean;
  play(): void;
  pause(): void;
  /** Settles when the run is at `time`, or a later seek has taken over. */
  seek(time: number): Promise<void>;
  /** A formula's value now. Throws before `ready`. */
  read(formula: string): number;
  /** As the library's, with the sliders as they stand. */
  study: Simulation["study"];

  addEventListener<Type extends keyof PendulaEventMap>(
    type: Type,
    listener: (event: PendulaEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...args: Parameters<HTMLElement["addEventListener"]>): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "pendula-sim": PendulaElement;
  }
}
