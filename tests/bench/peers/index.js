// Each game engine behind one small interface, in SI units with y up, and with sleeping off:
//   world(step, tuning?)  →  { wall(from, to, material), disc(at, radius, material), rod(at, angle, length),
//                              pin(first | null, firstAt, second, secondAt), step(), pose(body), free() }
// A wall is solid on its right. A material is { friction, restitution }. Discs and rods have a mass of 1.
import box2d from "./box2d.js";
import matter from "./matter.js";
import planck from "./planck.js";
import rapier from "./rapier.js";

export const peers = { Box2D: box2d, Rapier: rapier, Planck: planck, Matter: matter };
