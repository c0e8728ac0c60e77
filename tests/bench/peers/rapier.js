import rapier from "@dimforge/rapier2d-simd-compat";
import { GRAVITY, slab } from "./walls.js";

await rapier.init();
const { ColliderDesc, JointData, RigidBodyDesc, World } = rapier;
const vector = ([x, y]) => ({ x, y });

export default function world(step, { contactHertz, prediction } = {}) {
  const it = new World({ x: 0, y: -GRAVITY });
  it.timestep = step;
  if (contactHertz) it.integrationParameters.contact_natural_frequency = contactHertz;
  if (prediction) it.integrationParameters.normalizedPredictionDistance = prediction;
  const moving = ([x, y]) => RigidBodyDesc.dynamic().setTranslation(x, y).setCanSleep(false);
  const madeOf = (collider, { friction, restitution }) => collider.setFriction(friction).setRestitution(restitution);
  return {
    wall(from, to, material) {
      const { x, y, angle, width, height } = slab(from, to);
      const box = ColliderDesc.cuboid(width / 2, height / 2);
      it.createCollider(madeOf(box.setTranslation(x, y).setRotation(angle), material));
    },
    disc(at, radius, material) {
      const body = it.createRigidBody(moving(at));
      it.createCollider(madeOf(ColliderDesc.ball(radius).setMass(1), material), body);
      return body;
    },
    rod: (at, angle, length) =>
      it.createRigidBody(
        moving(at)
          .setRotation(angle)
          .setAdditionalMassProperties(1, vector([0, 0]), length ** 2 / 12),
      ),
    pin(first, firstAt, second, secondAt) {
      const joint = JointData.revolute(vector(firstAt), vector(secondAt));
      it.createImpulseJoint(joint, first ?? it.createRigidBody(RigidBodyDesc.fixed()), second, true);
    },
    step: () => it.step(),
    pose: (body) => ({ ...body.translation(), angle: body.rotation() }),
    free: () => it.free(),
  };
}
