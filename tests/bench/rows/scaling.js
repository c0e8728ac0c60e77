import { advancing, caseText, peakMemory, printTable, timed } from "../measure.js";

const grid = (columns, rows) => `i in 0..${columns - 1}, j in 0..${rows - 1}`;

function edited(name, edit) {
  const scenario = JSON.parse(caseText(name));
  edit(scenario);
  return scenario;
}

const hardDiscs = (times) =>
  edited("swarm-hard-discs", ({ bodies: { room, disc } }) => {
    room.shape.width = 10 * times + 1;
    disc.for = grid(10 * times, 20);
    disc.position[0] = `i - ${5 * times - 0.5}`;
  });

/** Each makes a case `times` as wide. */
const SCENES = [
  {
    name: "lattice",
    bodies: 10_000,
    until: 5,
    per: "steps",
    make: (times) => edited("swarm-lattice", ({ params }) => Object.assign(params, { nx: 100 * times, ny: 100 })),
  },
  {
    name: "pair potential",
    bodies: 2000,
    until: 0.5,
    per: "steps",
    make: (times) => edited("swarm-argon", ({ bodies }) => (bodies.atom.for = grid(40 * times, 50))),
  },
  ...[1, 10].map((wide) => ({
    name: "hard discs",
    bodies: 200 * wide,
    until: 5,
    per: "events",
    make: (times) => hardDiscs(wide * times),
  })),
  {
    name: "pinned chain",
    bodies: 200,
    until: 0.1,
    per: "steps",
    make: (times) =>
      edited("swarm-long-chain", ({ bodies, joints }) => {
        bodies.bar.for = `i in 0..${200 * times - 1}`;
        joints.knee.for = `i in 0..${200 * times - 2}`;
      }),
  },
];

export default async function scaling() {
  const rows = [];
  for (const { name, bodies, until, per, make } of SCENES) {
    const costs = [];
    for (const times of [1, 10]) {
      const result = await timed(advancing(make(times), until), { runs: times === 1 ? 9 : 3 });
      costs.push({ time: (1000 * result.ms) / result[per], memory: peakMemory(make(times), until).used / 2 ** 20 });
    }
    const [small, large] = costs;
    const unit = per === "steps" ? "step" : "impact";
    rows.push([
      name,
      String(bodies),
      unit,
      small.time,
      large.time / small.time,
      small.memory,
      large.memory / small.memory,
    ]);
  }
  const head = ["scene", "bodies", "per", "µs", "× at ten times the bodies", "MB", "× at ten times"];
  printTable("Ten times the bodies", head, rows);
}
