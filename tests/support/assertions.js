import assert from "node:assert/strict";

/** Of numbers, or of nested lists of them. */
export function assertNear(found, expected, within = 1e-9, what = "the value") {
  if (typeof expected === "number") {
    return assert.ok(Math.abs(found - expected) <= within, `${what} is ${found}, not ${expected} within ${within}`);
  }
  assert.equal(found.length, expected.length, `the length of ${what}`);
  for (const [i, item] of expected.entries()) assertNear(found[i], item, within, `${what}[${i}]`);
}
