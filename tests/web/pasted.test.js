// Whole files as people paste and save them. Single formulas are in tests/core/scenario.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../web/engine/index.ts";
import { indexNames, substitute } from "../../web/engine/names.ts";
import { readPresentation } from "../../web/engine/presentation/index.ts";
import { pendula } from "../support/command.js";

/** Each message as its severity, the text that it marks and its words. */
async function messagesOf(text) {
  const messages = await load(text).then(
    (simulation) => [simulation.warnings, simulation.dispose()][0],
    (error) => error.messages,
  );
  return messages.map(({ severity, offset, length, text: words }) => [severity, text.substr(offset, length), words]);
}

const error = (marked, words) => ["error", marked, words];
const warning = (marked, words) => ["warning", marked, words];
const dot = (size) => `{"draw": [{"type": "dot", "at": [0, 0], "size": ${size}}]}`;

const TOLD = [
  ['{"run": {"method": "RK4 "}}', error('"RK4 "', "`rk4`?")],
  ['{"run": {"method": "ｅｕｌｅｒ"}}', error('"ｅｕｌｅｒ"', "`euler`?")],
  ['{"params": {"θ": 1, "a": "2*ϑ", "φ": 2}}', error("ϑ", "`θ`?")],
  ['{"params": {"a": {"for": "i in 0…3", "value": 1}}}', error("…", "`i in 0..3`")],
  ['{"params”: {"a": 1}}', error("”", 'Write `"`')],
  ['{"params": {"a": "2”, "b": "3"}}', error("”", 'Write `"`')],
  ['{"params": {"a": 1，"b": 2}}', error("，", "Write `,`")],
  ['{"view": {"loop": TRUE}}', error("TRUE", "Write `true`")],
  ['{"view": {"loop": "True"}}', error('"True"', "Write `true`")],
  ['{"view": {"x": [-1,5, 1,5]}}', error("[-1,5, 1,5]", "point, not a comma")],
  [dot('"1,5"'), error('"1,5"', "Write `1.5`")],
  ['{"bodies": {"b": {"color": "ｇｒａｙ"}}}', error('"ｇｒａｙ"', "`gray`?")],
  ["{\\rtf1\\ansi {}}", error("{", "plain text")],
  ['{"notes": "$\\alpha$"}', error("\\", "written twice")],
  ['{"lagrangian": "\\sqrt{2}"}', error("\\s", "Write `sqrt(2)`")],

  // These are valid, and most likely meant otherwise.
  ['{"params": {"G": "6.67×10−11"}}', warning('"G"', "exponent")],
  ['{"params": {"c": "3 × 108"}}', warning('"c"', "exponent")],
  ['{"params": {"u": 1, "a": "2*\\nu"}}', warning('"a"', "`\\nu` is `u`")],
  ['{"notes": ["$\\theta$"]}', warning('"$\\theta$"', "backslash twice")],
  ['{"params": {"a": 1}, "sweep": {"a": [0,5, 1, 1,5]}}', warning('"a"', "two values")],
  ['{"params": {"a": .5}, "plots": ["b"]}', warning('"b"', "left out")],

  // And these are not.
  ['{"params": {"a": "2×100", "b": "2×10 − 3", "c": "2*10-3", "d": "2×10⁻³"}, "notes": "a\\nunit\\tangle"}'],
  ['{"params": {"a": 1, "b": 1, "c": 1}, "sweep": {"a": [1,2,3], "b": [1, 2, 3], "c": [1,2]}}'],

  // Several mistakes.
  [
    "{“params”: {‘a’: 1,\n'b': “max(1, 2)”}}",
    ...["“params”", "‘a’", "'b'", "“max(1, 2)”"].map((quoted) => error(quoted, `\`"${quoted.slice(1, -1)}"\``)),
  ],
  ['{"params": {\r\n"a": 1\r\n"b": 2\r\n"c": 3}}', error('"', "comma is missing"), error('"', "comma is missing")],
  ['{"params": {"a": 2 m, "b": 1}}', error("2 m", '`"2 m"`')],
  [
    '{"bodies":\u00A0{"b": {"Mass": 1, "shape": {"type": "Circle"}, "position": ["ln(2)", "½"]}},\r\n"view": {"Speed": 1}}',
    error('"Mass"', "`mass`?"),
    error('"Circle"', "`circle`?"),
    error("ln", "`log(2)`"),
    error("½", "`(1/2)`"),
    error('"Speed"', "`speed`?"),
  ],
];

for (const [text, ...expected] of TOLD) {
  test(`what is told of ${JSON.stringify(text)}`, async () => {
    const found = await messagesOf(text);
    const cut = found.map(([severity, marked, words], i) => [
      severity,
      marked,
      words.includes(expected[i]?.[2]) ? expected[i][2] : words,
    ]);
    assert.deepEqual(cut, expected);
  });
}

test("what the core takes beyond JSON does not cost a scenario its drawings", async () => {
  const blanks = [..."\u00A0\u00AD\u2003\u200B\u202A\u202F\u2060\u3000\uFEFF"].map((blank) => [`${blank}2`, 2]);
  for (const [size, value] of [[".5", 0.5], ["+2", 2], ["2.", 2], ["2.e1", 20], ...blanks]) {
    assert.deepEqual(await messagesOf(dot(size)), []);
    assert.equal(readPresentation(dot(size)).presentation.draw[0]?.size, value, size);
  }
  const text = '{"view": {"x": [−1.5, /* it\'s "1 */ .5]}, // “+1”\n"notes": "a\t−1\u00A0\\" .5"}';
  const { view, notes } = readPresentation(text).presentation;
  assert.deepEqual([view.x, notes], [["-1.5", "0.5"], 'a\t−1\u00A0" .5']);
});

test("such a text with a mistake in its plots loads, and shows none of them", async () => {
  const text = '{"params": {"a": −1}, "plots": ["a", "b"]}';
  const simulation = await load(text);
  assert.equal(simulation.read("a"), -1);
  assert.deepEqual(readPresentation(text).presentation.plots, []);
  simulation.dispose();
});

test("the variable of a curve or a density is found beside pasted signs", async () => {
  const simulation = await load({ params: { x: 100, e: 100, x̂: 7, "x₁": 5 } });
  for (const [formula, name, value] of [
    ["−x²", "x", -9],
    ["x⁻¹", "x", 1 / 3],
    ["x̂·x₁×x", "x", 105],
    ["1e−2*e", "e", 0.03],
  ])
    assert.equal(simulation.read(substitute(formula, name, "3")), value, formula);
  simulation.dispose();
  assert.deepEqual(indexNames("\u200Bi\u00A0in 0..1, θ in 0..i"), ["i", "θ"]);
});

test("UTF-32 is named", async () => {
  for (const bytes of [
    [0xff, 0xfe, 0, 0, 123, 0, 0, 0],
    [123, 0, 0, 0],
    [0, 0, 0, 123],
  ])
    await assert.rejects(load(new Uint8Array(bytes)), /UTF-32.*save the file as UTF-8/);
});

test("a dash for an option's hyphens gets the option", async () => {
  const { status, stderr } = await pendula(["run", "pendulum", "–at", "1"]);
  assert.equal(status, 2);
  assert.match(stderr, /write --at/);
});
