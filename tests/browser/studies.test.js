// Questions asked with a click in the workbench, and their answers held against closed forms.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../support/assertions.js";
import { exampleText } from "../support/examples.js";
import { hanging, manyRuns, periodOf, pitchfork, shaken } from "../support/study-scenarios.js";
import { eventually, useWorkbench } from "../support/workbench.js";

const site = useWorkbench();

async function studying(t, scenario, options) {
  const bench = await site.visit(t, scenario, { reducedMotion: "reduce", ...options });
  await bench.tab("Studies");
  return bench;
}

/** Fills in a question's form: text by label, options as `{label}`, and ticks as `true`. */
async function ask(bench, question, fields = {}) {
  await bench.press(question);
  const form = bench.page.getByRole("form", { name: question });
  for (const [name, value] of Object.entries(fields)) {
    if (value === true) await form.getByLabel(name, { exact: true }).check();
    else if (value.label) await form.getByRole("combobox", { name }).selectOption(value);
    else await form.getByLabel(name, { exact: true }).fill(value);
  }
  await form.getByRole("button", { name: "Ask" }).click();
  await form.waitFor({ state: "detached" });
}

const seeTable = (bench, name, pattern) =>
  eventually(async () =>
    assert.match(await bench.page.getByRole("group", { name: `Study: ${name}` }).innerText(), pattern),
  );

async function finished(bench, title) {
  const plot = bench.page.getByRole("img", { name: `Plot: ${title}` });
  await eventually(async () => assert.equal(await plot.getAttribute("aria-busy"), "false"));
  return plot;
}

async function exported(bench, title) {
  await finished(bench, title);
  await bench.press(`Export the plot ${title}`);
  const [header, ...rows] = String(await bench.download(() => bench.press("Download CSV")))
    .trim()
    .split("\r\n");
  await bench.press("Close");
  return { header, rows: rows.map((row) => row.split(",").map((cell) => (/^-?\d/.test(cell) ? Number(cell) : cell))) };
}

test("an equilibrium and the modes follow a slider, show in the scene, and give the linear equations", async (t) => {
  const bench = await studying(t, hanging);
  await bench.press("Equilibrium");
  await seeTable(bench, "equilibrium", /stable\s+yes[^]*bob\.y\s+−1\s+m\s+arm\.tension\s+19\.62\s+N/);
  await bench.page.getByText("A stable equilibrium.").waitFor();
  await bench.press("Modes");
  await seeTable(bench, "modes", /1\s+3\.13209\s+0\.498488\s+0$/);
  await bench.assertAccessible();
  await bench.press("Show Mode 1");
  await bench.page.getByText(/^Mode 1, of 0\.4985 Hz/).waitFor();
  const picture = await bench.picture();
  await eventually(async () => assert.notEqual(await bench.picture(), picture));
  await bench.tab("Explore");
  await bench.enter("Value of L", "4");
  await seeTable(bench, "modes", /1\s+1\.56605\s/);
  await bench.page.getByText(/^Mode 1, of 0\.2492 Hz/).waitFor();
  await bench.press("Back to the run");
  await bench.settledPicture();
  await bench.tab("Equations");
  await bench.page.getByRole("heading", { name: "Linear equations" }).waitFor();
  await bench.press("Copy Linear equations as TeX");
  assert.match(await bench.page.evaluate(() => navigator.clipboard.readText()), /0 & 1 \\\\ -2\.4525 & 0/);
  assert.ok(bench.page.workers().length > 0);
  assert.deepEqual(JSON.parse(await bench.savedText()).studies, {
    equilibrium: { type: "equilibrium" },
    modes: { type: "modes" },
  });
});

test("a response is a Bode plot, and a solved value is adopted", async (t) => {
  const bench = await studying(t, shaken);
  await ask(bench, "Response", { Shake: { label: "F" } });
  const { header, rows } = await exported(bench, "response: gain");
  assert.deepEqual([header, rows.length], ["omega,gain,phase", 400]);
  for (const [w, ...answer] of rows)
    assertNear(answer, [1 / Math.hypot(4 - w * w, 0.4 * w), -Math.atan2(0.4 * w, 4 - w * w)]);
  await bench.press("Export");
  await bench.page.getByRole("radio", { name: "Picture" }).check();
  await bench.field("Of").selectOption({ label: "Plot: response: all" });
  await bench.page.getByRole("combobox", { name: "Format" }).selectOption("svg");
  assert.match(
    String(await bench.download(() => bench.press("Download the picture"))),
    /response: gain[^]*response: phase/,
  );
  await bench.press("Close", "Delete response");

  await ask(bench, "Solve", { k: true, Formula: "k^2 - 10" });
  await seeTable(bench, "solution", /k\s+3\.1622777/);
  await bench.press("Use these values");
  await eventually(async () => assertNear(JSON.parse(await bench.savedText()).params.k.value, Math.sqrt(10)));
});

test("a diagram of branches marks where they cross, and a click or Enter shows that state", async (t) => {
  const bench = await studying(t, pitchfork);
  await ask(bench, "Branches", { Show: "x" });
  const { header, rows } = await exported(bench, "branches");
  assert.equal(header, "stable,r,branch,point,x");
  assertNear(rows.find((row) => row[3] === "branch")[1], 0, 1e-6);
  for (const [, r, , , x] of rows) assertNear(r * x - x ** 3, 0);
  const plot = await finished(bench, "branches");
  const { width, height } = await plot.boundingBox();
  await plot.click({ position: { x: width - 12, y: (height - 2) / 2 } });
  await bench.page.getByText("An unstable equilibrium at r = 1.").waitFor();
  await plot.press("Enter");
  await bench.page.getByText(/^A stable equilibrium at r = /).waitFor();
});

test("an orbit plays, and a study without an answer says why", async (t) => {
  const coordinates = { x: { value: 0, acceleration: "sin(t) - c*x' - k*x" } };
  const bench = await studying(t, {
    ...shaken,
    coordinates,
    studies: { none: { type: "solve", vary: "c", zero: "1 + c^2" } },
  });
  await bench.page.getByText(/The study none has no answer/).waitFor();
  await ask(bench, "Orbit", { "Period (s)": "2*pi" });
  await seeTable(
    bench,
    "orbit",
    new RegExp(`period\\s+6\\.28319\\s+s\\s+Floquet multiplier\\s+${Math.exp(-0.4 * Math.PI).toFixed(4)}`),
  );
  await bench.press("Play the orbit");
  await bench.page.getByText("A stable orbit of 6.283 s.").waitFor();
  await bench.press("Play");
  await bench.button("Back to the run").waitFor({ state: "hidden" });
});

test("the period stands beside the scene, and is plotted against the amplitude", async (t) => {
  const bench = await studying(t, hanging, { link: { time: 12 } });
  await ask(bench, "Sweep", { Formula: "bob.x/(1 - bob.y)", To: "1.5" });
  const readout = bench.page.getByRole("definition");
  await eventually(async () => assert.equal(await readout.innerText(), `${periodOf(1).toFixed(4)} s`));
  const { header, rows } = await exported(bench, "period against a");
  assert.deepEqual([header, rows.length, rows.at(-1)[0]], ["a,t,period", 40, 1.5]);
  for (const [angle, , period] of rows) assertNear(period, periodOf(angle), 1e-6);
});

test("the Pendulum example shows its period", async (t) => {
  const bench = await site.visit(t, exampleText("pendulum"), { link: { time: 10 } });
  const readout = bench.page.getByRole("definition");
  await eventually(async () => assert.equal(await readout.innerText(), `${periodOf(Math.PI / 3).toFixed(4)} s`));
});

test("a dropped file of data is plotted and fitted, and the values are adopted", async (t) => {
  const bench = await studying(t, { ...shaken, params: { ...shaken.params, F: 0 } });
  // The motion for k = 5 and c = 0.2, give or take 0.001, as a German spreadsheet saves it.
  const w = Math.sqrt(5 - 0.01);
  const lines = Array.from({ length: 80 }, (_, k) => {
    const time = k / 10;
    const x = Math.exp(-0.1 * time) * (Math.cos(w * time) + (0.1 / w) * Math.sin(w * time));
    return `${k};${time};${(x + 0.001 * (-1) ** k).toFixed(6)}`.replaceAll(".", ",");
  });
  await bench.page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "swing.csv"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    ["Nr;Zeit (s);Weg (m)", ...lines].join("\r\n"),
  );
  await bench.field("Column of values").selectOption({ label: "Weg (m)" });
  await bench.field("Column of times").selectOption({ label: "Zeit (s)" });
  await bench.press("Add");
  const form = bench.page.getByRole("form", { name: "Fit" });
  for (const name of ["k", "c"]) await form.getByLabel(name, { exact: true }).check();
  await bench.press("Ask");
  await seeTable(bench, "fit", /k\s+(5|4\.999)\S* ± \S+\s+c\s+0\.(2|199)\S* ± /);
  const { rows } = await exported(bench, "fit: residuals");
  assertNear(
    rows.map((row) => row[4]),
    lines.map((_, k) => 0.001 * (-1) ** k),
    1e-4,
  );
  await bench.press("Use these values");
  await eventually(async () => {
    const { k, c } = JSON.parse(await bench.savedText()).params;
    assertNear([k.value, c], [5, 0.2], 1e-3);
  });
});

test("a plot across a sweep has all of its runs, and long work can be stopped", async (t) => {
  const bench = await studying(t, manyRuns);
  const { header, rows } = await exported(bench, "All");
  assert.equal(header, "v,t,x");
  assertNear(
    rows,
    Array.from({ length: 271 }, (_, k) => [0, 1, 2].map((time) => [k + 1, time, (k + 1) * time])).flat(),
  );

  await bench.replaceText(
    JSON.stringify({ ...hanging, run: { duration: 1e9 }, studies: { endless: { type: "lyapunov" } } }),
  );
  await bench.page.getByRole("progressbar").waitFor();
  await bench.page.getByRole("region", { name: "Plots" }).getByRole("button", { name: "Stop" }).click();
  await bench.button("Start again").waitFor();
});

test("a number of a part becomes a slider, and deleting that takes its questions along", async (t) => {
  const bench = await studying(t, { ...hanging, params: undefined, bodies: { bob: { mass: 2, position: [0, -1] } } });
  await bench.tab("Build");
  await bench.press("bob", "Make a slider of mass");
  await bench.tab("Studies");
  await ask(bench, "Branches", { Show: "arm.tension" });
  for (const [, mass, , , tension] of (await exported(bench, "branches")).rows) assertNear(tension, 9.81 * mass);
  await bench.tab("Build");
  await bench.press("All parts", "bob_mass", "Delete bob_mass");
  const { studies, plots, bodies } = JSON.parse(await bench.savedText());
  assert.deepEqual([studies, plots, bodies.bob.mass], [undefined, undefined, 2]);
});
