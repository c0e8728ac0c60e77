// What browsers and Node have beyond the language, as far as the engine uses it. This is imported first.
import { callHost } from "./host.ts";

Object.assign(globalThis, {
  performance: { now: () => Date.now() },
  AbortSignal: {
    /** There are no timers here, so the signal reads the clock whenever it is asked. */
    timeout(milliseconds: number) {
      const deadline = Date.now() + milliseconds;
      return {
        get aborted() {
          return Date.now() > deadline;
        },
        throwIfAborted() {
          if (this.aborted) throw new Error("the time is up");
        },
      };
    },
  },
  atob: (text: string) => callHost<string>("atob", text),
  btoa: (text: string) => callHost<string>("btoa", text),
  TextEncoder: class {
    encode = (text: string) => callHost<Uint8Array>("encode", text);
  },
  TextDecoder: class {
    constructor(
      readonly encoding = "utf-8",
      readonly options: TextDecoderOptions = {},
    ) {}

    decode(bytes = new Uint8Array()): string {
      const text = callHost<string | undefined>("decode", bytes, this.encoding, this.options.fatal === true);
      if (text === undefined) throw new TypeError(`this is not ${this.encoding}`);
      return this.options.ignoreBOM ? text : text.replace(/^\uFEFF/, "");
    }
  },
});
