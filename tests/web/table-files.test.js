// Tables' files as lab programs and spreadsheets save them. The numbers are made up.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { decodeLink, encodeLink, inlineTables, load } from "../../dist/lib/index.js";
import { pendula, scratch } from "../support/command.js";

async function rowsOf(content, keys = {}) {
  const text = await inlineTables({ tables: { f: { file: "f.csv", ...keys } } }, () => content);
  return JSON.parse(text).tables.f;
}

const named = { columns: ["time", "x"] };
const SAVED = {
  plain: ["0,1200.5\n0.5,-3\n"],
  "old Mac lines": ["t,x\r0,1200.5\r0.5,-3"],
  "German Excel": [Buffer.from("\uFEFFsep=;\r\nZeit;Weg;\r\n0;1.200,5;\r\n;;\r\n0,5;-3;\r\n;;\r\n")],
  "French Excel": ["t;x\n0;1\u202f200,5\n0,5;−3\n"],
  "Excel's Unicode text": [Buffer.from("\uFEFFTime\tx\r\n0\t1200,5\r\n0,5\t-3\r\n", "utf16le"), named],
  "quoted thousands": ['Time,x\n0,"1,200.50"\n0.5,-3\n', named],
  "quoted decimal commas": ['"Time","x"\n"0","1200,5"\n"0,5","-3"\n', named],
  phyphox: ['"Time (s)";"x (m/s^2)"\n0,000000000E0;1,200500000E3\n5,000000000E-1;-3,000000000E0\n', named],
  Tracker: ["mass_A\nt\tx\tv_{x}\n-0.5\t1\t\n0\t2\t1.2005E3\n0.5\t3\t-3\n1\t4\t\n", { columns: ["t", "v_{x}"] }],
  "Tracker with two masses": [
    "#multi:\n\tmass A\t\tmass B\t\nt\tx\ty\tx\ty\t\n0\t1\t2\t1200.5\t3\t\n0.5\t1\t2\t-3\t3\t\n",
    { columns: [1, 4] },
  ],
  "Logger Pro's CSV": ['"Latest: Time (s)","Latest: X (m)"\n0,1200.5\n0.5,-3\n', named],
  "Logger Pro's text": [
    "Vernier Format 2\nrun.cmbl 5/5/2019 9:37:43 .\nLatest\nTime\tPosition\nt\tx\ns\tm\n\n0\t1200.5\n0.5\t-3\n",
    { columns: ["TIME", "position"] },
  ],
  "a script's columns": ["# time (s)   x (m)\n  0.0   1200.5\n# again\n  .5\t-3.\n", named],
  "numbers in the title": ['Run,3\n12,2024\n\nnote,Time,x\n"a, ""b""\nc",0,1200.5\n,0.5,-3\n', named],
};

for (const [program, [content, keys]] of Object.entries(SAVED)) {
  test(`it reads ${program}`, async () =>
    assert.deepEqual(await rowsOf(content, keys), { x: [0, 0.5], y: [1200.5, -3] }));
}

const REFUSED = {
  "text in the first row": ["t,x\n0,n/a\n1,2\n2,3\n", /f\.csv, line 2: `n\/a` is not a number/],
  "a spreadsheet's error": ["t,x\n0,1\n#REF!,2\n2,3\n", /line 3: `#REF!`/],
  "a row of totals": ['t,x,note\n0,1,"a\nb"\n1,2\n\nsum,3\n', /line 6: `sum`/],
  "a time that repeats": ["t,x\n0,1\n1,2\n1,3\n", /line 4: column 1 must rise/],
  "a doubtful comma": ["t;x\n0;1,234\n1;2\n", /line 2: `1,234` may be 1234 or 1.234/],
  "a doubtful point": ["t;x\n0;1.234\n1;2\n", /may be 1.234 or 1234/],
  "both decimal marks": ["t;x\n0;1,5\n1;2.5\n", /line 3: `2.5` is not a number with the decimal mark `,`/],
  "commas for both jobs": ["t,x\n0,1,1,5\n1,2,2,5\n", /line 2: this row has 4 cells/],
  "a heading that fits twice": ["Run 1: Time,Run 2: Time,x\n0,0,1\n1,1,2\n", /fits the columns 1 and 2/, named],
  "a missing heading": ["t,x\n0,1\n1,2\n", /has `time`. Above the numbers stand `t`, `x`/, named],
  "an open quote": ['t,x\n0,"1\n1,2\n', /line 2: a quote/],
  "another encoding": [Buffer.from("t,°\n0,1\n1,2\n", "latin1"), /line 1: .* save the file as UTF-8/],
  "an empty file": ["", /no row has numbers/],
  "an address": ["0,1\n1,2", /own folder/, { file: "https://example.org/f.csv" }],
  "an absolute path": ["0,1\n1,2", /own folder/, { file: "/f.csv" }],
};

for (const [what, [content, message, keys]] of Object.entries(REFUSED)) {
  test(`it refuses ${what}`, () => assert.rejects(rowsOf(content, keys), { name: "InputError", message }));
}

test("`decimal`, or any other number in the file, settles a doubtful mark", async () => {
  assert.deepEqual((await rowsOf("0;1,234\n1;2\n", { decimal: "." })).y, [1234, 2]);
  assert.deepEqual((await rowsOf("0;1,234;0,5\n1;2;1\n")).y, [1.234, 2]);
});

test("100,000 rows are read and looked up, and 200,001 are refused", async (t) => {
  const file = (rows) => Array.from({ length: rows }, (_, i) => `${i},${i * i}`).join("\n");
  const sim = await load({ tables: { f: { ...(await rowsOf(file(100_000))), interpolation: "cubic" } } });
  t.after(() => sim.dispose());
  assert.ok(Math.abs(sim.read("f(77777.5)") - 77777.5 ** 2) < 1e-5);
  await assert.rejects(rowsOf(file(200_001)), /limit of 200,000/);
});

test("a link holds the numbers, and neither a link nor standard input reads a file", async () => {
  const text = '{"tables": {"f": {\n"file": "data/f.csv", // made up\n"columns": [1, 2]\n}},\n"gravity": [0, "f(1)"]}';
  const folder = scratch({ "s.json": text, "data/f.csv": "0,0\n2,3\n", "bad.json": text.replace("f(1)", "g") });
  const link = (await pendula(["link", join(folder, "s.json")])).stdout.trim();
  assert.doesNotMatch(decodeLink(link).text, /file/);
  assert.deepEqual((await pendula(["run", link, "--at", "1", "--get", "f(t)"])).rows, [[1, 1.5]]);
  assert.match((await pendula(["run", join(folder, "bad.json")])).stderr, /bad\.json:5:/);
  for (const operand of [encodeLink(text), "-"]) {
    const { status, stderr } = await pendula(["run", operand], { input: text, cwd: folder });
    assert.equal(status, 2);
    assert.match(stderr, /`file` is read only/);
  }
});
