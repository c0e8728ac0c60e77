import { advancing, caseText, load, peakMemory, printTable, reference, timed } from "../measure.js";

const NAME = "swarm-lattice";
const [SIDE, STEP, STEPS] = [316, 0.05, 200];

/** The same lattice under velocity Verlet, as one would write it by hand. */
function plainTrial() {
  const size = 2 * SIDE * SIDE;
  const [q, v, f] = [0, 1, 2].map(() => new Float64Array(size));
  const at = (i, j) => 2 * (i * SIDE + j);
  const edges = [];
  for (let i = 0; i < SIDE; i++) {
    for (let j = 0; j < SIDE; j++) {
      q.set([i + Math.sin(3 * i + 7 * j) / 10, j + Math.cos(5 * i + 11 * j) / 10], at(i, j));
      if (i + 1 < SIDE) edges.push([at(i, j), at(i + 1, j), 1, 1]);
      if (j + 1 < SIDE) edges.push([at(i, j), at(i, j + 1), 1, 1]);
      if (i + 1 === SIDE || j + 1 === SIDE) continue;
      edges.push([at(i, j), at(i + 1, j + 1), Math.SQRT1_2, Math.SQRT2]);
      edges.push([at(i, j + 1), at(i + 1, j), Math.SQRT1_2, Math.SQRT2]);
    }
  }
  const [first, second] = [0, 1].map((part) => Int32Array.from(edges, (edge) => edge[part]));
  const [stiffness, length] = [2, 3].map((part) => Float64Array.from(edges, (edge) => edge[part]));
  const run = () => {
    addSprings(q, f, first, second, stiffness, length);
    for (let step = 0; step < STEPS; step++) {
      kickAndDrift(q, v, f);
      addSprings(q, f, first, second, stiffness, length);
      kick(v, f);
    }
  };
  return { run, finish: () => ({ x: q[at(150, 201)], springs: edges.length }) };
}

function addSprings(q, f, first, second, stiffness, length) {
  f.fill(0);
  for (let e = 0; e < first.length; e++) {
    const a = first[e];
    const b = second[e];
    const dx = q[b] - q[a];
    const dy = q[b + 1] - q[a + 1];
    const pull = stiffness[e] * (1 - length[e] / Math.sqrt(dx * dx + dy * dy));
    f[a] += pull * dx;
    f[a + 1] += pull * dy;
    f[b] -= pull * dx;
    f[b + 1] -= pull * dy;
  }
}

function kickAndDrift(q, v, f) {
  for (let i = 0; i < q.length; i++) q[i] += STEP * (v[i] += (STEP / 2) * f[i]);
}

function kick(v, f) {
  for (let i = 0; i < v.length; i++) v[i] += (STEP / 2) * f[i];
}

export default async function lattice() {
  const text = caseText(NAME);
  const read = (sim) => ({ x: sim.read("node[150,201].x") });
  const ours = await timed(advancing(text, STEP * STEPS, {}, read));
  const plain = await timed(plainTrial);
  const loading = await timed(() => ({ run: async () => (await load(text)).dispose() }));
  const row = (name, { ms, x }) => {
    const error = Math.abs(x - reference(NAME, "node[150,201].x", 10));
    return [name, ms, (plain.springs * STEPS) / ms / 1000, ms / ours.ms, error];
  };
  const head = ["engine", "ms", "million springs a second", "over Pendula", "error, m"];
  printTable("Lattice of 99,856 nodes, 200 steps", head, [row("Pendula", ours), row("a loop in JavaScript", plain)]);
  const megabytes = peakMemory(text, STEP * STEPS).reserved / 2 ** 20;
  console.log(`\nPendula loads it in ${loading.ms.toFixed(0)} ms, and its memory grows to ${megabytes.toFixed(0)} MB.`);
}
