import packed, { LENGTH } from "pendula:binary";
import xz from "xz-decompress";
import { fromBase64 } from "./base64.ts";

let unpacked: Promise<Uint8Array<ArrayBuffer>> | undefined;

/** A Response would collect the stream in one call, but over many turns of the event loop, and a print may come first. */
async function unpack(): Promise<Uint8Array<ArrayBuffer>> {
  const source = new ReadableStream<Uint8Array>({
    start(stream) {
      stream.enqueue(fromBase64(packed));
      stream.close();
    },
  });
  const reader = new xz.XzReadableStream(source).getReader();
  const bytes = new Uint8Array(LENGTH);
  for (let filled = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, filled);
    filled += part.value.length;
  }
  return bytes;
}

/** The bytes of the core's WebAssembly. They are unpacked once. */
export const coreBinary = (): Promise<Uint8Array<ArrayBuffer>> => (unpacked ??= unpack());
