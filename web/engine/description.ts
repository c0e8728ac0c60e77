export type Point = readonly [x: number, y: number];

export interface Param {
  name: string;
  value: number;
  min?: number;
  max?: number;
  step?: number;
  unit?: string;
  label?: string;
}

/** A named entry of a section: one thing, or a group of them. */
export interface Entry {
  name: string;
  section: string;
  type?: string;
  /** Its members are the items `first` to `first + count - 1` of its section's layer. */
  first: number;
  count: number;
  /** How many indexes a member has; 0 for a lone entry. */
  rank: number;
  /** What may follow its name after a dot. */
  readings: string[];
}

export type StudyType = "equilibrium" | "modes" | "response" | "orbit" | "lyapunov" | "solve" | "fit";

/** An entry of `studies`. It has those of the keys that its type has. */
export interface StudyEntry {
  name: string;
  type: StudyType;
  /** The param that it follows. */
  along?: string;
  input?: string;
  output?: string;
  vary?: string[];
  match?: { formula: string; table: string }[];
}

/** What a loaded scenario holds. */
export interface Description {
  title: string;
  /** Null where the scenario gives none. */
  duration: number | null;
  method: string;
  tolerance: number;
  step: number;
  gravity: Point;
  /** The lone params, in the order of the text. */
  params: Param[];
  /** In alphabetical order, without what the options pin. The values of `method` are names. */
  sweep: { name: string; values: (number | string)[] }[];
  /** A measure is an entry of the section `measures`, and is read by its name. */
  entries: Entry[];
  studies: StudyEntry[];
}

/** What a run has cost so far, replays included. */
export interface Stats {
  steps: number;
  rejectedSteps: number;
  evaluations: number;
  /** Events fired, impacts and touch-downs. */
  events: number;
  /** Measured only while `Simulation.profiling` is on. */
  seconds: { stepping: number; forces: number; solving: number; contactSearch: number };
}

/** One part of a model's equations. A part that is too large to read has a `note` instead of lines of TeX. */
export interface EquationSection {
  title: string;
  lines?: string[];
  note?: string;
}

export interface SearchOptions {
  /** Points on each outline; 50 unless given. */
  grid?: number;
  /**
   * Where the two local searches start, as a parameter on each outline: `s` on a curve, `x` on a line or a graph, the
   * angle on a circle or an ellipse, and k at the k-th point of a straight shape. Both are 0 unless given.
   */
  guess?: readonly [first: number, second: number];
}

/** One way of looking for the nearest points of two outlines, and what it found. */
export interface SearchResult {
  method: "grid" | "minimisation" | "root" | "engine";
  distance: number;
  /** The inner product of the two normals: −1 at true nearest points. */
  normalProduct: number;
  evaluations: number;
  first: Point;
  second: Point;
  /** Those of the two points, as for `SearchOptions.guess`. */
  parameters: [first: number, second: number];
  converged: boolean;
}
