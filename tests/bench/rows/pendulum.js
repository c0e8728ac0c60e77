import loadMujoco from "@mujoco/mujoco";
import { advancing, caseText, printTable, reference, timed } from "../measure.js";
import { peers } from "../peers/index.js";

const NAME = "motion-double-pendulum";
const START = [1.1, -1.5];
const tipOf = ([a, b]) => [Math.cos(a) + Math.cos(b), Math.sin(a) + Math.sin(b)];

/** How far the tip is from the reference at a time, for the two rods' angles. */
export function tipError(angles, time) {
  const [found, truth] = [angles, ["upper", "lower"].map((rod) => reference(NAME, `${rod}.angle`, time))].map(tipOf);
  return Math.hypot(found[0] - truth[0], found[1] - truth[1]);
}
export const anglesOf = (sim) => [sim.read("upper.angle"), sim.read("lower.angle")];

async function mujocoTrial(step) {
  const mujoco = await loadMujoco();
  const link = (position, inner = "") =>
    `<body pos="${position} 0 0"><joint axis="0 0 1"/>
     <inertial pos="0.5 0 0" mass="1" diaginertia="1e-9 ${1 / 12} ${1 / 12}"/>${inner}</body>`;
  const model = mujoco.MjModel.from_xml_string(
    `<mujoco><option timestep="${step}" integrator="RK4" gravity="0 -9.81 0"/>
     <worldbody>${link(0, link(1))}</worldbody></mujoco>`,
  );
  return () => {
    const data = new mujoco.MjData(model);
    data.qpos.set([START[0], START[1] - START[0]]);
    const run = () => {
      for (let i = Math.round(8 / step); i > 0; i--) mujoco.mj_step(model, data);
    };
    const finish = () => {
      const error = tipError([data.qpos[0], data.qpos[0] + data.qpos[1]], 8);
      data.delete();
      return { error };
    };
    return { run, finish };
  };
}

const peerTrial = (makeWorld, step, until) => () => {
  const world = makeWorld(step);
  const [a, b] = START;
  const upper = world.rod([Math.cos(a) / 2, Math.sin(a) / 2], a, 1);
  const lower = world.rod([Math.cos(a) + Math.cos(b) / 2, Math.sin(a) + Math.sin(b) / 2], b, 1);
  world.pin(null, [0, 0], upper, [-0.5, 0]);
  world.pin(upper, [0.5, 0], lower, [-0.5, 0]);
  const run = () => {
    for (let i = Math.round(until / step); i > 0; i--) world.step();
  };
  const finish = () => {
    const error = tipError([world.pose(upper).angle, world.pose(lower).angle], until);
    world.free();
    return { error };
  };
  return { run, finish };
};

export default async function pendulum() {
  const read = (sim) => ({ error: tipError(anglesOf(sim), 8) });
  const ours = await timed(advancing(caseText(NAME), 8, {}, read), { runs: 31, warmUps: 30 });
  const results = [
    ["Pendula, as it comes", ours],
    ["MuJoCo, RK4, step 2e-4", await timed(await mujocoTrial(2e-4))],
  ];
  const rows = results.map(([name, { ms, error }]) => [name, ms, ms / ours.ms, "", error]);
  for (const [name, makeWorld] of Object.entries(peers)) {
    const { ms, error } = await timed(peerTrial(makeWorld, 1e-3, 8), { runs: 3 });
    const early = await timed(peerTrial(makeWorld, 1e-3, 2), { runs: 1, warmUps: 0 });
    rows.push([`${name}, step 1e-3`, ms, ms / ours.ms, early.error, error]);
  }
  const head = ["engine", "ms", "over Pendula", "tip error at 2 s, m", "at 8 s, m"];
  printTable("Double pendulum, 8 s", head, rows);
}
