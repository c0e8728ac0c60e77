// Each file of expected/ lists runs of the scenario with the same name, and says where its values come from.
// A run has `args`, and any of: `checks` of a formula at a time, a whole `table`, an `exit` status, and patterns
// that standard error `says`. One with `study` calls that study. Each of its `cells` is a `column`, or a formula to
// `get`, in row number `row` of those that match `where`; or it is the `count` of those rows.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, test } from "node:test";
import { jobs } from "../../scripts/compile.js";
import { root } from "../../scripts/shell.js";
import { assertNear } from "../support/assertions.js";
import { casePath, pendula } from "../support/command.js";

const folder = join(root, "tests/cases/expected");
const distinct = (values) => [...new Set(values)];

function verifyCell([header, ...lines], formulas, { where = {}, row = 0, column, get, count, value, within }) {
  const matches = (cell, wanted) => (typeof wanted === "string" ? cell === wanted : Math.abs(cell - wanted) <= 1e-9);
  const chosen = lines.filter((line) =>
    Object.entries(where).every(([name, wanted]) => matches(line[header.indexOf(name)], wanted)),
  );
  const among = `where ${JSON.stringify(where)}`;
  if (count !== undefined) return assert.equal(chosen.length, count, `the rows ${among}`);
  const place = get ? formulas.indexOf(get) - formulas.length : header.indexOf(column);
  assertNear(Number(chosen.at(row)?.at(place)), value, within, `${get ?? column} in row ${row} ${among}`);
}

async function verify(name, { study, args = [], checks = [], cells = [], table, exit = 0, says = [] }) {
  const times = distinct(checks.map(({ at }) => at)).sort((a, b) => a - b);
  const formulas = distinct([...checks, ...cells].flatMap(({ get }) => get ?? []));
  const asked = [...(checks.length > 0 ? [`--at=${times}`] : []), ...formulas.map((formula) => `--get=${formula}`)];
  const command = study ? ["study", casePath(name), study] : ["run", casePath(name)];
  const { status, stdout, stderr, rows } = await pendula([...command, ...args, ...asked]);

  assert.equal(status, exit, stderr);
  const withoutExcerpts = stderr.replace(/^ *\d* \| .*$/gm, "");
  for (const pattern of says) assert.match(withoutExcerpts.replaceAll(casePath(name), ""), new RegExp(pattern, "i"));
  for (const { at, get, value, within } of checks) {
    assertNear(rows[times.indexOf(at)][1 + formulas.indexOf(get)], value, within, `${get} at ${at}`);
  }
  if (table) assertNear(rows, table.rows, table.within, "the table");
  const lines = stdout
    .split("\r\n")
    .slice(0, -1)
    .map((line) => line.split(","));
  for (const cell of cells) verifyCell(lines, formulas, cell);
}

describe("reference cases", { concurrency: jobs }, () => {
  for (const file of readdirSync(folder)) {
    const name = basename(file, ".json");
    for (const run of JSON.parse(readFileSync(join(folder, file), "utf8")).runs) {
      test([name, run.study ?? [], run.args ?? []].flat().join(" "), () => verify(name, run));
    }
  }
});
