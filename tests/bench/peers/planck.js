import { Box, Circle, RevoluteJoint, Settings, World } from "planck";
import { GRAVITY, slab } from "./walls.js";

Settings.velocityThreshold = 0;
Settings.linearSlop = 0.001; // by default it lets 5 mm of overlap stand
const vector = ([x, y]) => ({ x, y });

export default function world(step) {
  const it = new World({ gravity: { x: 0, y: -GRAVITY }, allowSleep: false });
  return {
    wall(from, to, material) {
      const { x, y, angle, width, height } = slab(from, to);
      it.createBody({ position: { x, y }, angle }).createFixture(new Box(width / 2, height / 2), material);
    },
    disc(at, radius, material) {
      const body = it.createDynamicBody(vector(at));
      body.createFixture(new Circle(radius), { ...material, density: 1 / (Math.PI * radius ** 2) });
      return body;
    },
    rod(at, angle, length) {
      const body = it.createDynamicBody(vector(at), angle);
      body.setMassData({ mass: 1, center: vector([0, 0]), I: length ** 2 / 12 });
      return body;
    },
    pin(first, firstAt, second, secondAt) {
      const ends = { localAnchorA: vector(firstAt), localAnchorB: vector(secondAt), referenceAngle: 0 };
      it.createJoint(new RevoluteJoint({ bodyA: first ?? it.createBody(), bodyB: second, ...ends }));
    },
    step: () => it.step(step),
    pose: (body) => ({ ...body.getPosition(), angle: body.getAngle() }),
    free() {},
  };
}
