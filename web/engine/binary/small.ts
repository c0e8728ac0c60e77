import packed from "pendula:lzma";
import { fromBase64 } from "../base64.ts";
import { nextTask, workInSlices } from "../slices.ts";
import { LzmaDecoder } from "./lzma.ts";
import { weave } from "./strands.ts";

/** The element's bundle has this in place of quick.ts: it is more than a quarter smaller. */
export async function unpackBinary(): Promise<Uint8Array<ArrayBuffer>> {
  const decoder = new LzmaDecoder(fromBase64(packed));
  await workInSlices(() => decoder.resume());
  await nextTask();
  return weave(decoder.output);
}
