import { InputError, overrun, type Message } from "../errors.ts";
import type { Simulation } from "../simulation.ts";
import { passedOver, readPresentation, type PresentationReading } from "./read.ts";
import { MESSAGE_LIMIT, type Claim } from "./source.ts";

/** Formulas times members, over the whole presentation: it bounds the time that loading and a frame can take. */
const VALUE_LIMIT = 500_000;

const UNSHOWN = " Until that is mended, the notes, view, drawings and plots are left out.";

/** The mistakes in how a scenario is shown. Its formulas can be judged only where there is a simulation. */
export function checkPresentation(text: string, simulation: Simulation | null): Message[] {
  // A refusal has to be quick, so a very long text is not read twice for more mistakes.
  if (!simulation) return readPresentation(text, text.length < 200_000).messages;
  passedOver.delete(text);
  const reading = readPresentation(text);
  const mistakes = judge(reading, simulation);
  if (!reading.isLoose) return mistakes;
  // Format 1 lets a text that is not strict JSON load with these mistakes, so there they are warnings.
  if (mistakes.length > 0) passedOver.add(text);
  const warnings = simulation.warnings as Message[];
  const others = warnings.splice(0).filter((warning) => !warning.text.endsWith(UNSHOWN));
  warnings.push(
    ...others,
    ...mistakes.map((mistake): Message => ({ ...mistake, severity: "warning", text: mistake.text + UNSHOWN })),
  );
  return [];
}

function judge({ messages, claims }: PresentationReading, simulation: Simulation): Message[] {
  const members = new Map<string, number>();
  const failed = new Set<string>();
  const badRanges: string[] = [];
  let values = 0;
  const { patience = Infinity } = simulation.source.options;
  const deadline = performance.now() + patience;
  for (const claim of claims) {
    if (performance.now() > deadline) throw overrun(patience);
    // One mistake is told once: a bad range would fail every formula under it, and a bad end the order of its range.
    const spoilt = [...failed].some((path) => path.startsWith(claim.at.path));
    if (spoilt || badRanges.some((range) => claim.range.startsWith(range))) continue;
    try {
      if (!members.has(claim.range)) {
        members.set(claim.range, -1);
        members.set(claim.range, countMembers(simulation, claim.range));
      }
      const count = members.get(claim.range) ?? 1;
      if (count * claim.copies > claim.limit) {
        members.set(claim.range, -1);
        throw new InputError(`This has ${count * claim.copies} members, which is past the limit of ${claim.limit}.`);
      }
      if ((values += count * claim.copies) > VALUE_LIMIT) {
        claim.at.fail(`What is drawn and plotted takes more than the limit of ${VALUE_LIMIT} values.`);
        break;
      }
      verify(simulation, claim);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (members.get(claim.range) === -1) badRanges.push(claim.range);
      failed.add(claim.at.path);
      claim.at.fail(error.messages[0].text);
      if (failed.size >= MESSAGE_LIMIT) break;
    }
  }
  return messages.sort((a, b) => a.offset - b.offset);
}

function countMembers(simulation: Simulation, range: string): number {
  const probe = simulation.probe(["0"], range);
  const count = probe.read().length;
  probe.dispose();
  return count;
}

function verify(simulation: Simulation, { kind, text, range }: Claim): void {
  const probe = simulation.probe([kind === "trigger" ? "0" : text], range);
  try {
    if (kind === "formula") return;
    if (kind === "trigger") return void probe.record({ on: text || "?" });
    const [value] = probe.read();
    if (kind === "span" && !(value > 0)) throw new InputError("A range goes from a lower value to a higher one.");
    if (!Number.isFinite(value)) throw new InputError(`This must be finite, but is ${value}.`);
    if (kind === "positive" && value <= 0) throw new InputError(`This must be positive, but is ${value}.`);
  } finally {
    probe.dispose();
  }
}
