import { advancing, caseText, printTable, reference, timed } from "../measure.js";
import { peers } from "../peers/index.js";

const NAME = "impact-billiard";
const [RADIUS, SIDES, STEP] = [0.05, 1000, 1e-3];
const errorOf = ({ x, y }) => Math.hypot(x - reference(NAME, "ball.x", 2), y - reference(NAME, "ball.y", 2));

/** No peer has a hollow circle or a point, so it gets a small ball in a fine polygon that is wider by its radius. */
const peerTrial = (makeWorld) => () => {
  const world = makeWorld(STEP);
  const elastic = { friction: 0, restitution: 1 };
  const corner = (i) => [Math.cos, Math.sin].map((part) => (1 + RADIUS) * part((2 * Math.PI * i) / SIDES));
  for (let i = 0; i < SIDES; i++) world.wall(corner(i), corner(i + 1), elastic);
  const ball = world.disc([0.5, 0.5], RADIUS, elastic);
  const run = () => {
    for (let i = Math.round(2 / STEP); i > 0; i--) world.step();
  };
  const finish = () => {
    const error = errorOf(world.pose(ball));
    world.free();
    return { error };
  };
  return { run, finish };
};

export default async function billiard() {
  const read = (sim) => ({ error: errorOf({ x: sim.read("ball.x"), y: sim.read("ball.y") }) });
  const ours = await timed(advancing(caseText(NAME), 2, {}, read), { runs: 31, warmUps: 30 });
  const rows = [["Pendula", ours.ms, ours.error]];
  for (const [name, makeWorld] of Object.entries(peers)) {
    const { ms, error } = await timed(peerTrial(makeWorld), { runs: 1 });
    rows.push([`${name}, step ${STEP}`, ms, error]);
  }
  printTable("Billiard in a circle, 2 s and four bounces", ["engine", "ms", "error, m"], rows);
}
