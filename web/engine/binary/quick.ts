import deflated from "pendula:deflated";
import { inflateSync } from "fflate";
import { fromBase64 } from "../base64.ts";

/** The core's WebAssembly, in the packing that is quickest to open. */
export function unpackBinary(): Promise<Uint8Array<ArrayBuffer>> {
  return Promise.resolve(inflateSync(fromBase64(deflated)));
}
