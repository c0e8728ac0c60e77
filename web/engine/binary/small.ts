import packed from "pendula:lzma";
import { fromBase64 } from "../base64.ts";
import { workInSlices } from "../slices.ts";
import { LzmaDecoder } from "./lzma.ts";

/** The element's bundle has this in place of quick.ts: it is nearly a quarter smaller. */
export async function unpackBinary(): Promise<Uint8Array<ArrayBuffer>> {
  const decoder = new LzmaDecoder(fromBase64(packed));
  await workInSlices(() => decoder.resume());
  return decoder.output;
}
