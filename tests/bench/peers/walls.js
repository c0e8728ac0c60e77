export const GRAVITY = 9.81;

/** The box that stands for a wall, on its right. */
export function slab([x1, y1], [x2, y2], thickness = 1) {
  const angle = Math.atan2(y2 - y1, x2 - x1);
  const x = (x1 + x2 + thickness * Math.sin(angle)) / 2;
  const y = (y1 + y2 - thickness * Math.cos(angle)) / 2;
  return { x, y, angle, width: Math.hypot(x2 - x1, y2 - y1), height: thickness };
}
