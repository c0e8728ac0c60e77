import type { Core } from "./core.ts";
import { isOverrun, overrun } from "./errors.ts";
import type { NativeObject, Result } from "./native.ts";

/** The one owner of an object in the core's memory. */
export class Handle<Native extends NativeObject> {
  #native: Native | undefined;
  #overran = false;

  constructor(
    readonly core: Core,
    native: Native,
    /** The milliseconds that one call may take. A call that is cut off leaves the object half-changed, so it is freed. */
    readonly patience = Infinity,
  ) {
    this.#native = native;
  }

  get alive(): boolean {
    return this.#native !== undefined && !this.core.crashed;
  }

  call<T>(action: (native: Native) => Result<T>, formula?: string): T {
    const native = this.#native;
    if (!native) throw this.#overran ? overrun(this.patience) : new Error("this simulation was disposed");
    try {
      return this.core.call(() => action(native), formula, this.patience);
    } catch (error) {
      if (isOverrun(error)) {
        this.#overran = true;
        this.dispose();
      }
      throw error;
    }
  }

  json<T>(action: (native: Native) => Result<string>): T {
    return JSON.parse(this.call(action)) as T;
  }

  /** A copy, since a view dies when the core's memory grows. `into` is filled if it has the right length. */
  array(action: (native: Native) => Result<Float64Array>, into?: Float64Array): Float64Array {
    const view = this.call(action);
    if (into?.length !== view.length) return view.slice();
    into.set(view);
    return into;
  }

  dispose(): void {
    if (this.#native) this.core.free(this.#native);
    this.#native = undefined;
  }
}
