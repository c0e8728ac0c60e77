import Matter from "matter-js";
import { GRAVITY, slab } from "./walls.js";

const { Bodies, Body, Composite, Constraint, Engine, Vector } = Matter;
const PIXELS = 100; // a metre; its thresholds are made for pixels and milliseconds
const vector = ([x, y]) => ({ x: x * PIXELS, y: y * PIXELS });

export default function world(step) {
  const engine = Engine.create({ gravity: { x: 0, y: -1, scale: GRAVITY * PIXELS * 1e-6 } });
  const add = (item) => (Composite.add(engine.world, item), item);
  return {
    wall(from, to, material) {
      const { x, y, angle, width, height } = slab(from, to);
      const [at, size] = [vector([x, y]), vector([width, height])];
      Object.assign(add(Bodies.rectangle(at.x, at.y, size.x, size.y, { isStatic: true, angle })), material);
    },
    disc: ([x, y], radius, material) =>
      add(Bodies.circle(x * PIXELS, y * PIXELS, radius * PIXELS, { ...material, frictionAir: 0 })),
    rod([x, y], angle, length) {
      const options = { angle, frictionAir: 0, collisionFilter: { group: -1 } };
      const body = add(Bodies.rectangle(x * PIXELS, y * PIXELS, length * PIXELS, 1, options));
      Body.setMass(body, 1);
      Body.setInertia(body, (length * PIXELS) ** 2 / 12);
      return body;
    },
    pin(first, firstAt, second, secondAt) {
      const pointA = Vector.rotate(vector(firstAt), first?.angle ?? 0);
      const pointB = Vector.rotate(vector(secondAt), second.angle);
      add(Constraint.create({ bodyA: first ?? undefined, pointA, bodyB: second, pointB, length: 0, stiffness: 1 }));
    },
    step: () => Engine.update(engine, 1000 * step),
    pose: ({ position, angle }) => ({ x: position.x / PIXELS, y: position.y / PIXELS, angle }),
    free() {},
  };
}
