// A figure in a real JupyterLab, through the life of a notebook. Nothing but the server on loopback can be reached.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { usePackage } from "../../scripts/python.js";
import { launchChromium, seeMoving } from "../support/browser.js";
import { execute, scratch } from "../support/command.js";
import { themeOf } from "../support/figures.js";
import { orbit } from "../support/scenarios.js";

const { python, env: packageEnv } = await usePackage();

const CELLS = [
  'import pendula\nsim = pendula.load("orbit.json")\nsim',
  'print("slider:", sim.figure().params["r"])',
  'sim.figure().params["r"] = 0.75',
  'import ipywidgets\nipywidgets.HBox([sim.figure(set={"r": 1.25}, height=300)])',
];

const notebook = {
  cells: CELLS.map((source, k) => ({
    ...{ cell_type: "code", id: `cell${k}`, source },
    ...{ metadata: {}, outputs: [], execution_count: null },
  })),
  metadata: { kernelspec: { name: "python3", display_name: "Python 3" } },
  nbformat: 4,
  nbformat_minor: 5,
};

async function until(look) {
  for (const deadline = Date.now() + 120_000; ; await new Promise((resolve) => setTimeout(resolve, 100))) {
    try {
      return await look();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Gives the address of a notebook by its name. */
async function startLab(t, cwd, env) {
  const token = randomUUID();
  const options = [
    ...["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", `--IdentityProvider.token=${token}`],
    ...["--expose-app-in-browser", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"],
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  ];
  const server = spawn(python, ["-m", "jupyterlab", ...options], { cwd, env, stdio: "ignore" });
  t.after(() => server.kill() && once(server, "exit"));
  const { port } = await until(() => {
    const file = readdirSync(env.JUPYTER_RUNTIME_DIR).find((name) => /^jpserver.*json$/.test(name));
    return JSON.parse(readFileSync(join(env.JUPYTER_RUNTIME_DIR, file), "utf8"));
  });
  await until(() => fetch(`http://127.0.0.1:${port}/api`));
  return (name) => `http://127.0.0.1:${port}/doc/tree/${name}?token=${token}`;
}

test("a figure in JupyterLab", async (t) => {
  const cwd = scratch({ "book.ipynb": JSON.stringify(notebook), "orbit.json": JSON.stringify(orbit) });
  const home = scratch();
  const folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
  const env = { ...process.env, ...packageEnv, ...Object.fromEntries(folders.map((name) => [name, join(home, name)])) };
  const [addressOf, browser] = await Promise.all([startLab(t, cwd, env), launchChromium()]);
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1100, height: 1500 } });
  page.setDefaultTimeout(120_000);
  page.on("dialog", (dialog) => dialog.accept());
  await page.route(
    ({ protocol, hostname }) => protocol !== "file:" && hostname !== "127.0.0.1",
    (route) => route.abort(),
  );

  const figure = page.locator("pendula-sim:visible").first();
  const radius = (one = figure) => one.evaluate((sim) => sim.ready.then(() => sim.read("r")));
  const command = (name, args) =>
    page.evaluate(([name, args]) => window.jupyterapp.commands.execute(name, args).then(() => {}), [name, args]);
  async function runCell(index) {
    await page.evaluate((k) => void (window.jupyterapp.shell.currentWidget.content.activeCellIndex = k), index);
    await command("notebook:run-cell");
  }

  await page.goto(addressOf("book.ipynb"));
  await page.waitForFunction(
    () => window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === "idle",
  );

  await t.test("plays as a cell's last line", async () => {
    await runCell(0);
    await seeMoving(figure);
  });

  await t.test("tells Python of its slider, and follows Python", async () => {
    await until(async () => {
      await figure.getByRole("slider", { name: /^r\b/ }).fill("1.4");
      await runCell(1);
      assert.match(await page.locator(".jp-Notebook").innerText(), /slider: 1\.4\b/);
    });
    await runCell(2);
    await until(async () => assert.equal(await radius(), 0.75));
    await seeMoving(figure);
  });

  await t.test("follows the theme", async () => {
    assert.equal(await themeOf(page), "light");
    await command("apputils:change-theme", { theme: "JupyterLab Dark" });
    await until(async () => assert.equal(await themeOf(page), "dark"));
  });

  await t.test("plays in a layout of widgets", async () => {
    await runCell(3);
    const boxed = page.locator(".widget-hbox pendula-sim");
    await seeMoving(boxed);
    assert.equal(await radius(boxed), 1.25);
  });

  await t.test("plays in the saved notebook, without its kernel", async () => {
    await command("docmanager:save");
    await page.evaluate(() => window.jupyterapp.serviceManager.sessions.shutdownAll());
    await page.reload();
    await seeMoving(figure);
  });

  await t.test("is a still where the notebook is not trusted", async () => {
    const saved = readFileSync(join(cwd, "book.ipynb"), "utf8");
    writeFileSync(join(cwd, "strange.ipynb"), saved.replace("import pendula", "import pendula # from elsewhere"));
    await command("application:close-all");
    await command("docmanager:open", { path: "strange.ipynb", kernelPreference: { shouldStart: false } });
    const still = page.getByRole("img", { name: "Simulation" });
    await until(async () => assert.equal(await still.evaluate((image) => image.naturalWidth), 1280));
    assert.equal(await figure.count(), 0);
  });

  await t.test("plays in an export to HTML", async () => {
    const { status, stderr } = await execute(python, ["-m", "nbconvert", "--to", "html", "book.ipynb"], { cwd, env });
    assert.equal(status, 0, stderr);
    await page.goto(pathToFileURL(join(cwd, "book.html")).href);
    await seeMoving(figure);
  });
});
