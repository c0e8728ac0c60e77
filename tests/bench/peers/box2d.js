import Box2D from "box2d3-wasm";
import { GRAVITY, slab } from "./walls.js";

const b2 = await Box2D();
const SUBSTEPS = 4; // as its manual advises

export default function world(step, { contactHertz } = {}) {
  const definition = b2.b2DefaultWorldDef();
  definition.gravity.Set(0, -GRAVITY);
  definition.enableSleep = false;
  definition.restitutionThreshold = 0;
  if (contactHertz) definition.contactHertz = contactHertz;
  const id = b2.b2CreateWorld(definition);
  const body = (x, y, angle, dynamic) => {
    const def = b2.b2DefaultBodyDef();
    if (dynamic) def.type = b2.b2BodyType.b2_dynamicBody;
    def.position.Set(x, y);
    def.rotation = b2.b2MakeRot(angle);
    return b2.b2CreateBody(id, def);
  };
  const shape = ({ friction, restitution }, density = 1) => {
    const def = b2.b2DefaultShapeDef();
    def.density = density;
    def.material.friction = friction;
    def.material.restitution = restitution;
    return def;
  };
  return {
    wall(from, to, material) {
      const { x, y, angle, width, height } = slab(from, to);
      b2.b2CreatePolygonShape(body(x, y, angle), shape(material), b2.b2MakeBox(width / 2, height / 2));
    },
    disc([x, y], radius, material) {
      const made = body(x, y, 0, true);
      const circle = new b2.b2Circle();
      circle.center.Set(0, 0);
      circle.radius = radius;
      b2.b2CreateCircleShape(made, shape(material, 1 / (Math.PI * radius ** 2)), circle);
      return made;
    },
    rod([x, y], angle, length) {
      const made = body(x, y, angle, true);
      const mass = b2.b2Body_GetMassData(made);
      mass.mass = 1;
      mass.rotationalInertia = length ** 2 / 12;
      b2.b2Body_SetMassData(made, mass);
      return made;
    },
    pin(first, firstAt, second, secondAt) {
      const def = b2.b2DefaultRevoluteJointDef();
      def.base.bodyIdA = first ?? body(0, 0, 0);
      def.base.bodyIdB = second;
      def.base.localFrameA.p.Set(...firstAt);
      def.base.localFrameB.p.Set(...secondAt);
      b2.b2CreateRevoluteJoint(id, def);
    },
    step: () => b2.b2World_Step(id, step, SUBSTEPS),
    pose(made) {
      const [{ x, y }, { c, s }] = [b2.b2Body_GetPosition(made), b2.b2Body_GetRotation(made)];
      return { x, y, angle: Math.atan2(s, c) };
    },
    free: () => b2.b2DestroyWorld(id),
  };
}
