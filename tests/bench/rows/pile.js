import { load, printTable } from "../measure.js";
import { peers } from "../peers/index.js";

const [COLUMNS, ROWS, RADIUS, WIDTH, SECONDS] = [40, 25, 0.1, 10.8, 10];
const MATERIAL = { friction: 0.3, restitution: 0 };
const MOST_OVERLAP = 0.005;
const RATES = [60, 120, 240, 480, 960];
const LOOKS_A_SECOND = 20;
/** An engine that is still over the overlap when a run takes this long is not tried at finer steps. */
const PATIENCE_MS = 30_000;

const startOf = (i, j) => [0.3 + 0.26 * i + 0.03 * Math.sin(7 * j + i), 0.3 + 0.25 * j];
const scenario = {
  gravity: [0, -9.81],
  bodies: {
    floor: { shape: { type: "line" } },
    left: { shape: { type: "line" }, angle: "-90deg" },
    right: { shape: { type: "line" }, position: [WIDTH, 0], angle: "90deg" },
    grain: {
      for: `i in 0..${COLUMNS - 1}, j in 0..${ROWS - 1}`,
      shape: { type: "circle", radius: RADIUS },
      position: ["0.3 + 0.26*i + 0.03*sin(7*j + i)", "0.3 + 0.25*j"],
    },
  },
  contacts: { touch: MATERIAL },
};

async function ours(rate) {
  const sim = await load(scenario, { method: "moreau", step: 1 / rate });
  const probe = sim.probe(["grain[i,j].x", "grain[i,j].y"], scenario.bodies.grain.for);
  return { advanceTo: (time) => sim.advanceTo(time), positions: () => probe.read(), free: () => sim.dispose() };
}

/** Stiffer contacts than the defaults, with which no step gets under the overlap. Planck and Matter have no such setting. */
const TUNING = {
  Box2D: (rate) => ({ contactHertz: rate / 2 }),
  Rapier: () => ({ contactHertz: 500, prediction: 0.05 }),
};

const peer = (name) => (rate) => {
  const world = peers[name](1 / rate, TUNING[name]?.(rate));
  world.wall([-1, 0], [WIDTH + 1, 0], MATERIAL);
  world.wall([0, 20], [0, -1], MATERIAL);
  world.wall([WIDTH, -1], [WIDTH, 20], MATERIAL);
  const discs = Array.from({ length: COLUMNS * ROWS }, (_, k) =>
    world.disc(startOf(Math.floor(k / ROWS), k % ROWS), RADIUS, MATERIAL),
  );
  let steps = 0;
  const advanceTo = (time) => {
    for (; steps < Math.round(time * rate); steps++) world.step();
  };
  return { advanceTo, positions: () => discs.map(world.pose).flatMap(({ x, y }) => [x, y]), free: world.free };
};

function deepestOverlap(xy) {
  let deepest = 0;
  for (let a = 0; a < xy.length; a += 2) {
    deepest = Math.max(deepest, RADIUS - xy[a], xy[a] + RADIUS - WIDTH, RADIUS - xy[a + 1]);
    for (let b = 0; b < a; b += 2) {
      const squared = (xy[a] - xy[b]) ** 2 + (xy[a + 1] - xy[b + 1]) ** 2;
      if (squared < 4 * RADIUS ** 2) deepest = Math.max(deepest, 2 * RADIUS - Math.sqrt(squared));
    }
  }
  return deepest;
}

async function pour(make, rate) {
  const pile = await make(rate);
  const result = { rate, ms: 0, worst: 0, last: 0 };
  for (let look = 1; look <= SECONDS * LOOKS_A_SECOND; look++) {
    const started = performance.now();
    pile.advanceTo(look / LOOKS_A_SECOND);
    result.ms += performance.now() - started;
    result.last = deepestOverlap(pile.positions());
    result.worst = Math.max(result.worst, result.last);
  }
  pile.free();
  return result;
}

export default async function pile() {
  const engines = [["Pendula", ours], ...Object.keys(peers).map((name) => [name, peer(name)])];
  const only = process.env.BENCH_ENGINES?.split(",");
  const rows = [];
  for (const [name, make] of engines.filter(([name]) => only?.includes(name) ?? true)) {
    for (const rate of RATES) {
      const { ms, worst, last } = await pour(make, rate);
      rows.push([name, `1/${rate}`, ms / 1000, 1000 * worst, 1000 * last]);
      if (worst < MOST_OVERLAP || 2 * ms > PATIENCE_MS) break;
    }
  }
  const head = ["engine", "step, s", "seconds", "deepest overlap, mm", "at the end, mm"];
  printTable("1,000 discs poured into a box, 10 s; single runs, at ever finer steps until under 5 mm", head, rows);
}
