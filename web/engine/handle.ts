import type { Core } from "./core.ts";
import type { NativeObject, Result } from "./native.ts";

/** The one owner of an object in the core's memory. */
export class Handle<Native extends NativeObject> {
  #native: Native | undefined;

  constructor(
    readonly core: Core,
    native: Native,
  ) {
    this.#native = native;
  }

  get alive(): boolean {
    return this.#native !== undefined && !this.core.crashed;
  }

  call<T>(action: (native: Native) => Result<T>, formula?: string): T {
    const native = this.#native;
    if (!native) throw new Error("this simulation was disposed");
    return this.core.call(() => action(native), formula);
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
