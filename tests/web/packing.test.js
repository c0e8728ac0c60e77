import { compress } from "lzma1";
import assert from "node:assert/strict";
import { test } from "node:test";
import { unpackBinary } from "../../web/engine/binary/quick.ts";
import { LzmaDecoder } from "../../web/engine/binary/lzma.ts";
import { unravel, weave } from "../../web/engine/binary/strands.ts";
import { seeded } from "../support/random.js";

test("the decoder undoes another's encoder", async () => {
  const random = seeded(1);
  const noise = (length, kinds) => Uint8Array.from({ length }, () => random.below(kinds));
  const code = (await unpackBinary()).subarray(0, 150_000);
  for (const bytes of [noise(1, 256), noise(3000, 256), noise(40_000, 2), noise(40_000, 1), code]) {
    const decoder = new LzmaDecoder(compress(bytes, 3));
    while (!decoder.resume());
    assert.ok(Buffer.from(bytes).equals(decoder.output));
  }
});

test("weaving undoes unravelling, of the core and of what is no valid binary", async () => {
  const random = seeded(2);
  const core = await unpackBinary();
  const damaged = Array.from({ length: 20 }, () =>
    core.slice(0, random.below(40_000)).map((byte) => (random.below(3000) ? byte : random.below(256))),
  );
  for (const bytes of [core, new Uint8Array(), ...damaged]) assert.ok(Buffer.from(bytes).equals(weave(unravel(bytes))));
});
