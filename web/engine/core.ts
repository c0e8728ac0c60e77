import { InputError, overrun, RunError, unplaced } from "./errors.ts";
import { newInstance } from "./instance.ts";
import type { Fault, NativeModule, NativeObject, Result } from "./native.ts";

const OUT_OF_MEMORY = "there is not enough memory for this; use fewer members, or dispose of other simulations";
const CRASHED = "the engine stopped on a fault of its own; load the scenario again";

let current: Promise<Core> | undefined;
let latest: Core | undefined;

/** One instance of the WebAssembly core, shared by all simulations. After a trap, a new one replaces it. */
export class Core {
  #crashed = false;
  #patience = Infinity;

  constructor(readonly module: NativeModule) {}

  static get(): Promise<Core> {
    return (current ??= newInstance().then(
      (module) => (latest = new Core(module)),
      (error: unknown) => {
        current = undefined;
        throw error;
      },
    ));
  }

  /** For synchronous callers. `Core.get()` must have resolved once. */
  static get started(): Core {
    if (!latest) throw new Error("the engine has not started; await Core.get() first");
    return latest;
  }

  get crashed(): boolean {
    return this.#crashed;
  }

  /** Calls into the core, and turns a fault into an error. `formula` is the text that its offset may point into. */
  call<T>(action: () => Result<T>, formula?: string, patience = this.#patience): T {
    if (this.#crashed) throw new RunError(CRASHED);
    if (patience !== this.#patience) this.module.setPatience((this.#patience = patience));
    let result;
    try {
      result = action();
    } catch (cause) {
      // Embind refuses an argument of the wrong type before the core has run.
      if (cause instanceof TypeError || (cause as Error).name === "BindingError") throw cause;
      this.#crashed = true;
      current = undefined;
      Core.get().catch(() => {}); // the next load reports a failure to start
      throw new RunError(CRASHED, { cause });
    }
    if (isFault(result)) throw result.fault === "overrun" ? overrun(patience) : errorOf(result, formula);
    return result;
  }

  free(object: NativeObject): void {
    if (!this.#crashed) this.call(() => object.delete());
  }
}

function isFault(result: unknown): result is Fault {
  return typeof result === "object" && result !== null && "fault" in result;
}

function errorOf({ fault, text, offset, length }: Fault, formula: string | undefined): Error {
  if (fault === "run") return new RunError(text);
  if (fault === "memory") return new RunError(OUT_OF_MEMORY);
  if (fault === "internal") return new RunError("the engine met a fault of its own", { cause: text });
  if (formula === undefined || offset < 0) return new InputError(text);
  const bytes = new TextEncoder().encode(formula);
  const units = (end: number) => new TextDecoder().decode(bytes.subarray(0, end)).length;
  return new InputError([unplaced(text, { offset: units(offset), length: units(offset + length) - units(offset) })]);
}
