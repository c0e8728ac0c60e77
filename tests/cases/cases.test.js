// Each file of expected/ lists runs of the scenario with the same name, and says where its values come from.
// A run has `args`, and any of: `checks` of a formula at a time, a whole `table`, an `exit` status, and patterns
// that standard error `says`.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, test } from "node:test";
import { jobs } from "../../scripts/compile.js";
import { root } from "../../scripts/shell.js";
import { assertNear } from "../support/assertions.js";
import { caseText, pendula } from "../support/command.js";

const folder = join(root, "tests/cases/expected");
const distinct = (values) => [...new Set(values)];

async function verify(name, { args = [], checks = [], table, exit = 0, says = [] }) {
  const times = distinct(checks.map(({ at }) => at)).sort((a, b) => a - b);
  const formulas = distinct(checks.map(({ get }) => get));
  const asked = checks.length > 0 ? [`--at=${times}`, ...formulas.map((formula) => `--get=${formula}`)] : [];
  const { status, stderr, rows } = await pendula(["run", "-", ...args, ...asked], { input: caseText(name) });

  assert.equal(status, exit, stderr);
  const withoutExcerpts = stderr.replace(/^ *\d* \| .*$/gm, "");
  for (const pattern of says) assert.match(withoutExcerpts, new RegExp(pattern, "i"));
  for (const { at, get, value, within } of checks) {
    assertNear(rows[times.indexOf(at)][1 + formulas.indexOf(get)], value, within, `${get} at ${at}`);
  }
  if (table) assertNear(rows, table.rows, table.within, "the table");
}

describe("reference cases", { concurrency: jobs }, () => {
  for (const file of readdirSync(folder)) {
    const name = basename(file, ".json");
    for (const run of JSON.parse(readFileSync(join(folder, file), "utf8")).runs) {
      test([name, ...(run.args ?? [])].join(" "), () => verify(name, run));
    }
  }
});
