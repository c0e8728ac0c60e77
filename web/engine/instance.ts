// Starts the WebAssembly binary. The Python package puts its native core in this file's place.
import instantiate from "pendula:core";
import { coreBinary } from "./binary.ts";
import { BROWSERS_NEEDED, RunError } from "./errors.ts";
import type { NativeModule } from "./native.ts";
import { laterOrNow } from "./slices.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

export async function newInstance(): Promise<NativeModule> {
  const module = await (compiled ??= compile().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  }));
  // Emscripten's hook has no way to report a failure, so the promise is made here.
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => {
      const instance = laterOrNow(
        () => WebAssembly.instantiate(module, imports),
        () => new WebAssembly.Instance(module, imports),
      );
      instance.then(done).catch(reject);
      return {};
    };
    instantiate({ instantiateWasm }).then((native) => resolve(native as NativeModule), reject);
  });
}

async function compile(): Promise<WebAssembly.Module> {
  try {
    const bytes = await coreBinary();
    return await laterOrNow(
      () => WebAssembly.compile(bytes),
      () => new WebAssembly.Module(bytes),
    );
  } catch (cause) {
    const policy = "'wasm-unsafe-eval' in a page's content security policy";
    const needs = `WebAssembly with SIMD and exceptions (${BROWSERS_NEEDED}), and ${policy}`;
    throw new RunError(`the engine cannot start here: it needs ${needs}`, { cause });
  }
}
