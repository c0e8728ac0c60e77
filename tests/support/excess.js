// Scenarios that ask for too much. Each is made on demand, since some are megabytes of text.

const entries = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`a${i}`, value(i)]));
const row = (count, more) => ({ for: `i in 1..${count}`, position: ["i", 0], ...more });
const disc = (radius) => ({ type: "circle", radius });
const typed = (count, lagrangian, more) => ({
  coordinates: { q: { for: `i in 1..${count}`, value: "sin(i)" } },
  lagrangian,
  ...more,
});
const over = (count, term, index = "j") => `sum(${index}, 1, ${count}, ${term})`;
const dense = (count) =>
  typed(count, `${over(count, "q[j]'^2 - q[j]^2")} + ${over(count, "q[j]'")}^2 - ${over(count, "q[j]")}^2`);
const chain = (count) =>
  typed(count, over(count, `${over("k", "q[j]'*cos(q[j])")}^2 + ${over("k", "q[j]'*sin(q[j])")}^2 + q[k]`, "k"));
const ring = (count) =>
  Array.from({ length: count }, (_, i) => [Math.cos((6.28 * i) / count), Math.sin((6.28 * i) / count)]);
const wheel = (count) => ({
  bodies: {
    hub: {},
    rim: { for: `i in 1..${count}`, position: ["cos(i)", "sin(i)"], velocity: ["-sin(i)", "cos(i)"] },
  },
  joints: { spoke: { for: `i in 1..${count}`, type: "link", between: ["hub", "rim[i]"] } },
});

/** Each passes a limit, which the refusal must name. */
export const PAST_LIMITS = {
  "a text of 9 MB": () => " ".repeat(9 << 20),
  "a million values": () => ({ notes: Array(1e6).fill(0) }),
  "100 million members": () => ({ bodies: { b: { for: "i in 1..1e4, j in 1..1e4" } } }),
  "three groups of 2 million": () => ({ bodies: entries(3, () => row(2e6)) }),
  "many groups of empty ranges": () => ({ params: entries(50, () => ({ for: "i in 1..2e6, j in 1..0", value: 1 })) }),
  "nested sums of 2 billion terms": () => ({ params: { a: over(2000, over(1e6, "1"), "k") } }),
  "nested sums just past a million terms": () => ({ params: { a: over(1500, over("k", "sin(j)"), "k") } }),
  "a million long terms": () => ({ params: { a: over(1e6, Array(20).fill("sin(j)").join("+")) } }),
  "500 params of a million terms": () => ({ params: entries(500, (i) => over(1e6, `j + ${i}`)) }),
  "70 params of a million terms": () => ({ params: entries(70, (i) => over(1e6, `j + ${i}`)) }),
  "70 bodies placed by a million terms": () => ({ bodies: entries(70, (i) => ({ mass: over(1e6, `j + ${i}`) })) }),
  "a million members of 1,000 terms": () => ({ params: { a: { for: "i in 1..1e6", value: over(1000, "j") } } }),
  "members of ever more terms": () => ({ params: { a: { for: "i in 1..21000", value: over("i", "j") } } }),
  "members whose last few are costly": () => ({
    params: { a: { for: "i in 1..1000", value: `if(i > 900, ${over(1e6, "j + i")}, 0)` } },
  }),
  "a million formulas of the time": () => ({ let: { a: { for: "i in 1..1e6", value: "sin(i*t)*cos(t + i)" } } }),
  "a million boxes of different sizes": () => ({
    bodies: { b: row(1e6, { shape: { type: "box", width: "0.5 + i*1e-7", height: 1 } }) },
  }),
  "a million ellipses of different sizes": () => ({
    bodies: { b: row(1e6, { shape: { type: "ellipse", a: "0.5 + i*1e-7", b: 1 } }) },
  }),
  "11,000 ellipses of different sizes": () => ({
    bodies: { b: row(11_000, { shape: { type: "ellipse", a: "0.5 + i*1e-7", b: 1 } }) },
  }),
  "1,000 polygons of 10,000 points": () => ({
    bodies: { b: row(1000, { shape: { type: "polygon", points: [["1 + i*1e-9", 0], ...ring(10_000).slice(1)] } }) },
  }),
  "5,000 wiggly curves": () => ({
    bodies: { b: row(5000, { shape: { type: "curve", x: "s", y: "i*sin(1000*s)", range: [0, 6] } }) },
  }),
  "a Lagrangian of a million coordinates": () => typed(1e6, over(1e6, "q[j]'^2 - cos(q[j])")),
  "a Lagrangian whose derivatives are too large": () => typed(200_000, over(200_000, "q[j]'^2*exp(sin(q[j]))")),
  "a chain of 2,000 links in angles": () => chain(2000),
  "a chain of 900 links in angles": () => chain(900),
  "a dense mass matrix of 1,200": () => dense(1200),
  "a dense mass matrix of 3,000": () => dense(3000),
  "a dense mass matrix of 50,000": () => dense(50_000),
  "3,000 constraints on 3,000 coordinates each": () =>
    typed(3000, over(3000, "q[j]'^2"), {
      let: { all: over(3000, "q[j]") },
      constraints: { c: { for: "i in 1..2999", value: "all - q[i]" } },
    }),
  "1,200 links on one hub": () => wheel(1200),
  "100,000 links on one hub": () => wheel(100_000),
  "a million links": () => ({
    bodies: { b: row(1e6) },
    joints: { l: { for: "i in 2..1e6", type: "link", between: ["b[i-1]", "b[i]"] } },
  }),
  "gravitation of 2 million": () => ({ bodies: { b: row(2e6) }, forces: { g: { type: "gravitation", G: 1 } } }),
  "a Lagrangian of 100,000 long terms": () => typed(100_000, over(100_000, "q[j]'^2*exp(sin(q[j]))")),
  "10,000 drags on 100,000 bodies": () => ({
    bodies: { b: row(1e5) },
    forces: { d: { for: "k in 1..1e4", type: "drag", linear: 1 } },
  }),
  "a sweep of a billion runs": () => ({
    params: entries(3, () => 1),
    sweep: entries(3, () => ({ from: 0, to: 1, count: 1000 })),
  }),
};

const spring = (stiffness) => ({ coordinates: { x: { value: 1, acceleration: `-${stiffness}*x` } } });
const floor = { shape: { type: "line" } };
const grid = (side, pitch, more) => ({
  for: `i in 1..${side}, j in 1..${side}`,
  position: [`${pitch}*i`, `${pitch}*(j - 0.5)`],
  ...more,
});

/** Each is within the limits, and takes long to load or to run. */
export const HEAVY = {
  "a stiff spring": () => spring(1e24),
  "a step of 1e-30": () => ({ ...spring(1), run: { method: "rk4", step: 1e-30 } }),
  "a step of 1e-11": () => ({ ...spring(1), run: { method: "rk4", step: 1e-11 } }),
  "a storm of events": () => ({ ...spring(1), events: { e: { when: "sin(1e9*t)" } } }),
  "100,000 events": () => ({ ...spring(1), events: { e: { for: "i in 1..1e5", when: "sin(i*t)" } } }),
  "20,000 events at one instant": () => ({
    coordinates: { q: { for: "i in 1..20000", value: 0, rate: 1, acceleration: 0 } },
    events: { e: { for: "i in 1..20000", when: "q[i] - 1e-3", set: { "q[i]'": -1 } } },
  }),
  "100,000 kinks": () => typed(1e5, over(1e5, "q[j]'^2 - abs(q[j])")),
  "a param of a million terms": () => ({ params: { a: over(1e6, "sin(j)*cos(j)/j^2") } }),
  "a force of 200,000 terms": () => ({ coordinates: { x: { value: 0, acceleration: over(2e5, "sin(j*t)/j") } } }),
  "a Lagrangian of 50,000 coordinates": () => typed(50_000, over(50_000, "q[j]'^2/2 + cos(q[j])")),
  "a branch over 5,000 coordinates": () =>
    typed(5000, `${over(5000, "q[j]'^2")} - if(t < 1, ${over(5000, "cos(q[j])")}, 0)`),
  "a chain of 100 links in angles": () => chain(100),
  "a chain of 600 links in angles": () => chain(600),
  "a dense mass matrix of 1,000": () => dense(1000),
  "1,000 links on one hub": () => wheel(1000),
  "2,000 redundant links": () => ({
    bodies: { b: row(2000, { velocity: [0, 1] }) },
    joints: { l: { for: "i in 1..2000, j in 0..1", type: "link", between: [["i - 1", 0], "b[i]"] } },
    plots: [{ y: "l[1,0].tension" }],
  }),
  "2 million particles": () => ({ gravity: [0, -1], bodies: { b: row(2e6) } }),
  "a million discs of different sizes": () => ({ bodies: { b: row(1e6, { shape: disc("0.1 + i*1e-7") }) } }),
  "50,000 boxes of different sizes": () => ({
    bodies: { b: row(50_000, { shape: { type: "box", width: "0.5 + i*1e-7", height: 1 } }) },
  }),
  "100,000 entries": () => ({ bodies: entries(100_000, (i) => ({ position: [i, 0] })) }),
  "20,000 entries with colours and trails": () => ({
    bodies: entries(20_000, (i) => ({ position: [i, 0], velocity: [0, 1], color: "red", trail: true })),
  }),
  "20,000 sliders": () => ({ ...spring(1), params: entries(20_000, () => ({ value: 1, min: 0, max: 2 })) }),
  "10,000 entries of joints": () => ({
    bodies: { b: row(10_000, { velocity: [1, 0] }) },
    joints: entries(10_000, (i) => ({ type: "link", between: [[i + 1, 1], `b[${i + 1}]`] })),
  }),
  "10,000 entries of contacts": () => ({
    bodies: { floor, b: row(10_000, { shape: disc(0.1), position: ["i", 0.2], velocity: [0, -1] }) },
    contacts: entries(10_000, (i) => ({ between: ["floor", `b[${i + 1}]`], stiffness: 1e4, margin: 0.01 })),
  }),
  "notes of 4 MB": () => ({
    ...spring(1),
    title: "t".repeat(1e5),
    notes: "Some *words* and $x^2$.\n\n".repeat(150_000),
  }),
  "a sweep of 200 runs of 10,000 bodies": () => ({
    params: { v: 1 },
    bodies: { b: row(10_000, { velocity: [0, "v"] }) },
    sweep: { v: { from: 0, to: 1, count: 200 } },
  }),
  "gravitation of 5,000": () => ({ bodies: { b: row(5000) }, forces: { g: { type: "gravitation", G: 1 } } }),
  "200 gravitations of 5,000": () => ({
    bodies: { b: row(5000) },
    forces: { g: { for: "k in 1..200", type: "gravitation", G: 1 } },
  }),
  "a cutoff that reaches 100,000 bodies": () => ({
    bodies: { b: row(1e5) },
    forces: { p: { type: "pair", energy: "1/r", cutoff: 1e6 } },
  }),
  "a pair energy of 20,000 terms": () => ({
    bodies: { b: row(3000) },
    forces: { p: { type: "pair", energy: over(20_000, "sin(j*r)/j^3") } },
  }),
  "30,000 soft discs in one place": () => ({
    bodies: { b: row(30_000, { shape: disc(1), position: ["i*1e-5", 0] }) },
    contacts: { c: { stiffness: 1 } },
  }),
  "30,000 rigid discs in one place": () => ({
    bodies: { b: row(30_000, { shape: disc(1), position: ["i*1e-5", 0] }) },
    contacts: { c: { restitution: 1 } },
  }),
  "a cradle of 5,000 balls": () => ({
    bodies: { b: row(5000, { shape: disc(0.5), velocity: ["i == 1", 0] }) },
    contacts: { c: { restitution: 0.9 } },
  }),
  "a wall of 2,500 boxes under dop853": () => ({
    gravity: [0, -10],
    bodies: { floor, b: grid(50, 1, { shape: { type: "box", width: 1, height: 1 } }) },
    contacts: { c: { restitution: 0, friction: 0.5 } },
    run: { method: "dop853" },
  }),
  "a pile of 90,000 discs": () => ({
    gravity: [0, -10],
    bodies: { floor, b: grid(300, 1, { shape: disc(0.5) }) },
    contacts: { c: { restitution: 0, friction: 0.5 } },
    run: { method: "moreau" },
  }),
  "two polygons of 10,000 points, one inside the other": () => ({
    gravity: [0, -10],
    bodies: {
      drum: { shape: { type: "polygon", points: ring(10_000), hollow: true }, fixed: true },
      b: { shape: { type: "polygon", points: ring(10_000).map(([x, y]) => [0.999 * x, 0.999 * y]) } },
    },
    contacts: { c: { restitution: 0.5, friction: 0.5 } },
  }),
  "a street of a million bumps": () => ({
    gravity: [0, -10],
    bodies: {
      street: { shape: { type: "graph", y: "0.01*sin(1e6*x)" } },
      b: { shape: { type: "ellipse", a: 5, b: 1 }, position: [0, 1.011] },
    },
    contacts: { c: { stiffness: 1e4 } },
  }),
  "a curve of 20,000 terms": () => ({
    bodies: { b: { shape: { type: "curve", x: "s", y: over(20_000, "sin(j*s)/j^3"), range: [0, 6] } } },
  }),
  "a drawing of a billion terms": () => ({
    ...spring(1),
    draw: [{ for: "i in 1..1000", type: "dot", at: [over(1e6, "j + i"), "x"] }],
  }),
  "a plot of 300,000 terms": () => ({ ...spring(1), plots: [{ y: over(3e5, "sin(j*x)") }] }),
};
