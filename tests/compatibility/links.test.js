// Links that people may hold. Nothing in this folder is ever edited to make a test pass.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decodeLink } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { pendula } from "../support/command.js";

const { text, links } = JSON.parse(readFileSync(new URL("links.json", import.meta.url), "utf8"));

for (const { link, holds, at, x, within } of links) {
  test(`a format 1 link with ${Object.keys(holds).join(", ") || "nothing else"}`, async () => {
    assert.deepEqual(decodeLink(link), { text, ...holds });
    assertNear((await pendula(["run", link, "--at", String(at), "--get", "x"])).rows, [[at, x]], within);
  });
}
