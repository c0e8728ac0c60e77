import instantiate from "pendula:core";
import { unpackBinary } from "./binary/quick.ts";
import { InputError, overrun, RunError, unplaced } from "./errors.ts";
import type { Fault, NativeModule, NativeObject, Result } from "./native.ts";
import { isHurried } from "./slices.ts";

const OUT_OF_MEMORY = "there is not enough memory for this; use fewer members, or dispose of other simulations";
const CRASHED = "the engine stopped on a fault of its own; load the scenario again";

let compiled: Promise<WebAssembly.Module> | undefined;
let current: Promise<Core> | undefined;

/** One instance of the WebAssembly core, shared by all simulations. After a trap, later loads get a new one. */
export class Core {
  #crashed = false;
  #patience = Infinity;

  constructor(readonly module: NativeModule) {}

  static get(): Promise<Core> {
    return (current ??= start().catch((error: unknown) => {
      compiled = current = undefined;
      throw error;
    }));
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
      throw new RunError(CRASHED, { cause });
    }
    if (isFault(result)) throw result.fault === "overrun" ? overrun(patience) : errorOf(result, formula);
    return result;
  }

  free(object: NativeObject): void {
    if (!this.#crashed) this.call(() => object.delete());
  }
}

async function start(): Promise<Core> {
  const module = await (compiled ??= compile());
  // Emscripten's hook has no way to report a failure, so the promise is made here.
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => {
      const instance = isHurried()
        ? new WebAssembly.Instance(module, imports)
        : WebAssembly.instantiate(module, imports);
      Promise.resolve(instance).then(done).catch(reject);
      return {};
    };
    instantiate({ instantiateWasm }).then((native) => resolve(new Core(native as NativeModule)), reject);
  });
}

async function compile(): Promise<WebAssembly.Module> {
  try {
    const bytes = await unpackBinary();
    return isHurried() ? new WebAssembly.Module(bytes) : await WebAssembly.compile(bytes);
  } catch (cause) {
    const needs = "WebAssembly with SIMD and exceptions, and 'wasm-unsafe-eval' in a page's content security policy";
    throw new RunError(`the engine cannot start here: it needs ${needs}`, { cause });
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
