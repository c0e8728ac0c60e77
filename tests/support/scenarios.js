// Small scenarios whose motion is known in closed form.

/** x = A cos(w t). */
export const oscillator = {
  title: "Oscillator",
  params: { A: 1, w: { value: 1, min: 0.5, max: 4 } },
  coordinates: { x: { value: "A", acceleration: "-w^2*x" } },
  events: { zero: { when: "x" } },
  run: { duration: 2 },
};

/** It lands at t = 1, 2, 2.5, … */
export const ball = {
  gravity: [0, -2],
  bodies: {
    ball: { shape: { type: "circle", radius: 0.25 }, position: [0, 1.25] },
    floor: { shape: { type: "line" } },
  },
  contacts: { landing: { restitution: 0.5 } },
};

/** x = 1/(1/start − t), which is infinite at t = 1/start. */
export const blowUp = { params: { start: 1 }, variables: { x: { value: "start", derivative: "x^2" } } };

/** It never gets far, however long it is given. */
export const endless = { ...oscillator, events: {}, run: { method: "rk4", step: 1e-9 } };

/** It goes round at 1 rad/s for ever: x = r cos t. */
export const orbit = {
  params: { r: { value: 1, min: 0.5, max: 2 } },
  bodies: { bob: { position: ["r", 0], velocity: [0, "r"] } },
  forces: { coil: { type: "spring", between: [[0, 0], "bob"], stiffness: 1, length: 0 } },
};
