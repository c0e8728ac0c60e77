import assert from "node:assert/strict";
import { test } from "node:test";
import { csvLine } from "../../web/engine/csv.ts";

test("cells are quoted as RFC 4180 asks", () => {
  assert.equal(csvLine(["t", "hypot(x, y)", 'a "b"', "x'", "a\nb"]), 't,"hypot(x, y)","a ""b""",x\',"a\nb"\r\n');
});

test("numbers read back exactly", () => {
  const numbers = [0.1 + 0.2, -1 / 3, 5e-324, 1e21, Number.MAX_VALUE, NaN, -Infinity];
  assert.deepEqual(csvLine(numbers).split(",").map(Number), numbers);
});

test("no text becomes a spreadsheet's formula", () => {
  assert.equal(csvLine(["=1+1", "-x", "+x", "@SUM", " =1", "a-b"]), "'=1+1,'-x,'+x,'@SUM,' =1,a-b\r\n");
  assert.equal(csvLine(["a;=1", "\t=1"]), `"a;'=1","\t'=1"\r\n`);
});
