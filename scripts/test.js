// `npm test` runs the usual suites; `npm test -- web cases` runs those named.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { compileTests, jobs } from "./compile.js";
import { need, obtain } from "./install.js";
import { installPackage, usePackage } from "./python.js";
import { root, run, say, stop } from "./shell.js";
import { chromium, firefox, mkdocs, python, quickjs, sphinx } from "./tools.js";

const SUITES = {
  core: () => googleTests(compileTests()),
  web: () => nodeTests("web", "compatibility"),
  cases: () => nodeTests("cases"),
  browser: () => nodeTests("browser"),
  package: () => nodeTests("package"),
  python: () => Promise.all([pytest(), nodeTests("python")]),
  smoke: () => nodeTests("web/library", "web/commands", "compatibility/links"),
  sanitized: () => googleTests(compileTests({ sanitize: true })),
};
const USUAL = ["core", "web", "cases", "browser", "python", "package"];

const reports = join(root, "build/reports");
const totals = { passed: 0, failed: 0 };

/** Runs a program that writes a report, and adds what `count` finds there. A crash counts as a failure. */
async function tally(program, args, { report, env, count }) {
  rmSync(report, { force: true });
  const [status] = await once(
    spawn(program, args, { cwd: root, stdio: "inherit", env: { ...process.env, ...env } }),
    "exit",
  );
  const { passed = 0, failed = 0 } = existsSync(report) ? count(readFileSync(report, "utf8")) : {};
  totals.passed += passed;
  totals.failed += Math.max(failed, status === 0 ? 0 : 1);
}

function googleTests(program) {
  const count = (text) => {
    const { tests, failures, disabled } = JSON.parse(text);
    return { passed: tests - failures - disabled, failed: failures };
  };
  const shards = Array.from({ length: jobs }, (_, shard) => {
    const report = join(reports, `core-${shard}.json`);
    const env = { GTEST_TOTAL_SHARDS: jobs, GTEST_SHARD_INDEX: shard };
    return tally(program, ["--gtest_brief=1", `--gtest_output=json:${report}`], { report, env, count });
  });
  return Promise.all(shards);
}

async function pytest() {
  const { python: program, env } = await usePackage();
  const report = join(reports, "pytest.xml");
  const count = (text) => {
    const total = (name) => Number(new RegExp(`<testsuite [^>]*\\b${name}="(\\d+)"`).exec(text)?.[1] ?? 0);
    const failed = total("failures") + total("errors");
    return { passed: total("tests") - total("skipped") - failed, failed };
  };
  return tally(program, ["-m", "pytest", "--quiet", `--junitxml=${report}`], { report, env, count });
}

function nodeTests(...prefixes) {
  const files = readdirSync(join(root, "tests"), { recursive: true })
    .filter((file) => /\.test\.[jt]s$/.test(file) && prefixes.some((prefix) => file.startsWith(prefix)))
    .map((file) => join("tests", file));
  if (files.length === 0) return;
  const report = join(reports, "node.tap");
  const count = (text) => {
    const total = (name) => Number(new RegExp(`^# ${name} (\\d+)`, "m").exec(text)?.[1] ?? 0);
    return { passed: total("pass"), failed: total("fail") + total("cancelled") };
  };
  const args = [
    ...["--import", "./tests/support/register.js", "--test", `--test-concurrency=${jobs}`],
    ...["--test-reporter=spec", "--test-reporter-destination=stdout"],
    ...["--test-reporter=tap", `--test-reporter-destination=${report}`],
  ];
  return tally(process.execPath, [...args, ...files.sort()], { report, count });
}

const flags = process.argv.slice(2).filter((arg) => arg.startsWith("--"));
const named = process.argv.slice(2).filter((arg) => !flags.includes(arg));
const unknown = named.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) stop(`there is no suite "${unknown}"; the suites are ${Object.keys(SUITES).join(", ")}`);
const lacksPython = named.length === 0 && !(obtain(quickjs) && obtain(python));
const suites = named.length > 0 ? named : USUAL.filter((name) => name !== "python" || !lacksPython);

if (suites.includes("browser")) for (const tool of [chromium, firefox, sphinx, mkdocs]) need(tool);
if (["web", "python", "package"].some((name) => suites.includes(name))) need(chromium);
if (suites.some((name) => name !== "core" && name !== "sanitized"))
  run(process.execPath, ["scripts/build.js", ...flags]);
if (suites.includes("python")) await installPackage();
mkdirSync(reports, { recursive: true });
for (const name of suites) {
  const started = performance.now();
  await SUITES[name]();
  say(`the ${name} tests took ${Math.round((performance.now() - started) / 1000)} s`);
}
if (lacksPython) say("the python suite was left out: its tools come from conda-forge, so install micromamba to run it");
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exit(totals.failed > 0 || totals.passed === 0 ? 1 : 0);
