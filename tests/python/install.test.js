// The wheel as its users get it: in a clean environment outside the checkout, with no compiler and no Node.
import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { OFFLINE, quickBuild, usePackage } from "../../scripts/python.js";
import { root } from "../../scripts/shell.js";
import { assertNear } from "../support/assertions.js";
import { execute, scratch } from "../support/command.js";
import { repository } from "../support/repository.js";

const { python, wheel } = await usePackage();

const USE = `
import importlib.util, json, pendula
assert not any(map(importlib.util.find_spec, ["sympy", "pandas", "scipy"]))
sim = pendula.load("pendulum.json", set={"L": 2})
out = sim.run(get=["bob.x", "arm.tension"], every=0.01)
omega = pendula.load("double-pendulum", set={"a": -1.5}).study("modes")["omega"]
assert "<svg" in sim.svg()
print(json.dumps([out["bob.x"][0], out["arm.tension"][0], omega[0]]))`;

async function output(program, args, options) {
  const { status, stdout, stderr } = await execute(program, args, { timeout: 900_000, ...options });
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${stdout}\n${stderr}`);
  return stdout.trim();
}

/** Has `install` put the package into a new environment that holds only numpy, and uses it there. */
async function assertInstalls(install) {
  const cwd = scratch({ "pendulum.json": readFileSync(join(root, "web/examples/pendulum.json")) });
  await output(python, ["-m", "venv", "--without-pip", "env"], { cwd });
  const [own, bare] = [join(cwd, "env/bin/python"), { cwd, env: { PATH: "" } }];
  const site = await output(own, ["-c", "import sysconfig; print(sysconfig.get_path('platlib'))"], bare);
  const numpy = dirname(await output(python, ["-c", "import numpy; print(numpy.__file__)"]));
  symlinkSync(numpy, join(site, "numpy"));
  await install({ own, site, bare });
  const lowest = Math.sqrt(9.81 * (3 - 6 / Math.sqrt(7)));
  assertNear(JSON.parse(await output(own, ["-c", USE], bare)), [Math.sqrt(3), 9.81 / 2, lowest], 1e-9);
  for (const file of ["py.typed", "static/pendula/pendula.js", "static/pendula/NOTICES.txt"])
    assert.ok(existsSync(join(site, "pendula", file)), file);
}

test("the wheel installs and runs with nothing but numpy", () =>
  assertInstalls(({ own, bare }) =>
    output(python, ["-m", "pip", "--python", own, "install", ...OFFLINE, wheel], bare),
  ));

test("installing from a git URL builds it", () =>
  assertInstalls(({ site }) => {
    const { args, env } = quickBuild();
    const clones = scratch(); // pip clones to under TMPDIR, and ccache then finds the objects of the tests' wheel
    return output(
      python,
      ["-m", "pip", "install", ...OFFLINE, ...args, "--target", site, `git+file://${repository()}`],
      {
        env: { ...process.env, ...env, TMPDIR: clones, CCACHE_BASEDIR: clones },
      },
    );
  }));
