import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { decodeLink, encodeLink, isLink } from "../../web/engine/link.ts";
import { linkOfBytes, tryLink } from "../fuzz/link.js";
import { caseText } from "../support/command.js";

const text = '{\r\n  // θ, 𝜔 and a comment\n  "params": { "L": 1 },\n}';
const base = "https://example.org/physics/pendula/";
const refusal = (message) => ({ name: "InputError", message });

test("a link holds the text to the letter, with overrides and the time", () => {
  const given = {
    set: { L: "sqrt(2) + 1/3", θ: "-30deg" },
    method: "rk4",
    tolerance: "1e-9",
    step: "1/64",
    time: 0.1 + 0.2,
  };
  const link = encodeLink(text, { ...given, base: `${base}#old` });
  assert.deepEqual(decodeLink(link), { text, ...given });
  assert.equal(new URL(link).href, link);
  assert.equal(link.split("#")[0], base);
});

test("the data is plain deflate, both ways", () => {
  const [, data] = /pendula\.1=([\w-]+)\./.exec(encodeLink(text));
  assert.equal(inflateRawSync(Buffer.from(data, "base64url")).toString(), text);
  assert.equal(decodeLink(linkOfBytes(deflateRawSync(text))).text, text);
});

test("the double pendulum's link is under 1,000 characters", () => {
  assert.ok(encodeLink(caseText("lagrange-double-pendulum"), { base }).length < 1000);
});

test("overrides can be edited by hand, at either end", () => {
  const link = encodeLink(text, { base, set: { L: 2 } });
  assert.match(link, /#L=2&/);
  assert.deepEqual(decodeLink(`${link.replace("L=2", "L=1+2")}&θ=30°&t=4`), {
    text,
    time: 4,
    set: { L: "1+2", θ: "30°" },
  });
  assert.throws(() => decodeLink(`${link}&t=soon`), refusal(/t in this link/));
  assert.throws(() => decodeLink(`${link}&k=`), refusal(/"k".*no value/));
});

test("a link that is cut anywhere says so", () => {
  const link = encodeLink(text, { base, set: { L: 2 }, time: 3 });
  for (let end = link.indexOf("=") + 1; end < link.length; end++) {
    assert.ok(isLink(link.slice(0, end)));
    assert.throws(() => decodeLink(link.slice(0, end)), refusal(/cut short/), link.slice(0, end));
  }
});

test("a changed character is noticed", () => {
  const link = encodeLink(text);
  for (let at = link.indexOf("=") + 1; at < link.lastIndexOf("."); at++) {
    const changed = link.slice(0, at) + (link[at] === "A" ? "B" : "A") + link.slice(at + 1);
    assert.throws(() => decodeLink(changed), refusal(/damaged/));
  }
});

test("what mail does to a whole link is harmless", () => {
  const link = encodeLink(text, { base, time: 1 });
  const wrapped = `${link.slice(0, 80)}\r\n${link.slice(80, 90)}%20${link.slice(90)}`;
  for (const mailed of [wrapped, `${link}).`, link.replace("&", "&amp;")])
    assert.deepEqual(decodeLink(mailed), { text, time: 1 });
});

test("a later format asks for a newer Pendula", () => {
  assert.throws(() => decodeLink("#pendula.2=anything"), refusal(/format 2.*newer/));
});

test("inflating stops at the size limit", () => {
  // Blocks that are not final can be strung together: 4 GB in all, which only an early stop survives.
  const block = deflateRawSync(Buffer.alloc(1 << 22, " "), { finishFlush: 2 });
  assert.throws(() => decodeLink(linkOfBytes(Buffer.concat(Array(1000).fill(block)))), refusal(/limit of 8 MB/));
});

test("anchors and file names are no links", () => {
  for (const address of [base, `${base}#intro`, "a=b.json", "#"]) assert.equal(isLink(address), false, address);
});

test("mutated links are read truly, or refused with a message", () => {
  const outcomes = new Set(Array.from({ length: 2000 }, (_, seed) => tryLink(seed)));
  assert.equal(outcomes.size, 2);
});

test("a link holds the view and the pause, and names a bad field", () => {
  const view = { layers: { forces: true, trails: false }, rate: 0.25, camera: [-1.5, 2, 4, 3], follow: "node[2,5]" };
  const link = encodeLink(text, { base, view, paused: true, time: 1 / 3 });
  assert.deepEqual(decodeLink(link), { text, view, paused: true, time: 1 / 3 });
  assert.throws(() => decodeLink(`${link}&view.layers=force`), refusal(/view.layers.*"force".*forces/));
  assert.throws(() => decodeLink(`${link}&view.camera=0,0,0,1`), refusal(/view.camera/));
});
