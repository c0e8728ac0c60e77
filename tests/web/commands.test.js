import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { decodeLink } from "../../dist/lib/index.js";
import { assertNear } from "../support/assertions.js";
import { caseText, cli, pendula, scratch } from "../support/command.js";
import { blowUp, oscillator } from "../support/scenarios.js";

test("the help names every command, and each command its options", async () => {
  const { status, stdout } = await pendula(["--help"]);
  assert.equal(status, 0);
  for (const name of ["run", "check", "link", "html", "svg", "serve", "examples"])
    assert.match(stdout, new RegExp(`^  ${name} `, "m"));
  assert.match((await pendula(["run", "-h"])).stdout, /--every DT +a row/);
  assert.match((await pendula(["--version"])).stdout, /^\d+\.\d+\.\d+\n$/);
});

test("what cannot be read is bad input", async () => {
  for (const [args, message] of [
    [["rnu"], /did you mean run/],
    [["run"], /needs SCENARIO/],
    [["run", "double-pendulm"], /did you mean double-pendulum/],
    [["run", "."], /folder/],
    [["run", "/dev/zero"], /limit/],
    [["run", "http://localhost/#L=2&pendula.1=q1Yq"], /cut short/],
    [["link", "double-pendulum", "--base", "example.org"], /--base/],
  ]) {
    const { status, stderr } = await pendula(args);
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
  }
});

test("a link runs as its scenario, under its overrides and then those of the command", async () => {
  const args = ["link", "-", "--base", "https://example.org/p/", "--set", "A=2", "--set", "w=3", "--at", "1/2"];
  const link = (await pendula(args, { input: oscillator })).stdout.trim();
  assert.match(link, /^https:\/\/example\.org\/p\/#A=2&w=3&t=0\.5&pendula\.1=/);
  assertNear((await pendula(["run", link, "--at", "1", "--get", "x", "--set", "A=5"])).rows, [[1, 5 * Math.cos(3)]]);
});

test("a broken scenario is not handed on", async () => {
  for (const command of ["link", "html", "svg"]) {
    const { status, stdout } = await pendula([command, "-"], { input: caseText("bad-mass") });
    assert.deepEqual([status, stdout], [2, ""]);
  }
});

test("check goes through every file, and through every run of a sweep", async () => {
  const cwd = scratch({
    "book/a.json": caseText("bad-misspelt-key"),
    "book/b.json": JSON.stringify(blowUp),
    "book/deep/c.jsonc": JSON.stringify({ params: { m: 1 }, bodies: { bob: { mass: "m" } }, sweep: { m: [1, -1] } }),
    "redundant.json": caseText("motion-redundant"),
  });
  const check = (...args) => pendula(["check", ...args], { cwd });
  const { status, stdout, stderr } = await check("book", "missing.json");
  assert.equal(status, 2);
  assert.equal(
    stdout,
    "FAIL book/a.json\nok   book/b.json\nFAIL book/deep/c.jsonc\nFAIL missing.json\n1 passed, 3 failed\n",
  );
  assert.match(stderr, /book\/a\.json:\d+:\d+: .*dampign[^]*m = -1/);
  assert.equal((await check("book/b.json", "--run")).status, 3);
  assert.equal((await check("redundant.json")).status, 0);
  assert.equal((await check("redundant.json", "--strict")).status, 2);
});

test("examples are listed and printed", async () => {
  assert.match((await pendula(["examples"])).stdout, /^double-pendulum +Double pendulum/m);
  const { stdout: input } = await pendula(["examples", "double-pendulum"]);
  const [byName, byText] = await Promise.all(
    ["double-pendulum", "-"].map((name) => pendula(["run", name, "--at", "1"], { input })),
  );
  assert.equal(byName.rows.length, 1);
  assert.equal(byText.stdout, byName.stdout);
});

test("serve gives dist, and nothing above it", async (t) => {
  const server = spawn(process.execPath, [cli, "serve", "double-pendulum", "--port", "0"]);
  t.after(() => server.kill());
  const address = new URL(/http\S+/.exec(await once(server.stdout, "data"))[0]);
  const get = (path) => fetch(`http://127.0.0.1:${address.port}${path}`);
  assert.match(decodeLink(address.href).text, /Double pendulum/);
  assert.match(await (await get("/?a=1")).text(), /<!doctype html>/i);
  assert.match((await get("/pendula.js")).headers.get("content-type"), /javascript/);
  for (const path of ["/..%2fpackage.json", "/%", "/lib", "/%00"]) assert.equal((await get(path)).status, 404, path);
  assert.match((await pendula(["serve", "--port", address.port])).stderr, /is taken/);
});
