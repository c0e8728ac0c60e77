import { InputError, overrun, type Message } from "../errors.ts";
import type { Simulation } from "../simulation.ts";
import { isStandardJsonc } from "../syntax.ts";
import { textsWithoutPresentation, readPresentation, type PresentationReading } from "./read.ts";
import { MESSAGE_LIMIT, type DeferredCheck } from "./json-node.ts";

/** Formulas times members, over the whole presentation: it bounds the time that loading and a frame can take. */
const VALUE_LIMIT = 500_000;

const LEFT_OUT = " Until that is mended, the notes, view, drawings and plots are left out.";

/** The mistakes in how a scenario is shown. Its formulas can be judged only where there is a simulation. */
export function checkPresentation(text: string, simulation: Simulation | null): Message[] {
  if (!simulation) return readPresentation(text).messages;
  textsWithoutPresentation.delete(text);
  const mistakes = runDeferredChecks(readPresentation(text), simulation);
  if (mistakes.length > 0 && isStandardJsonc(text)) return mistakes;
  // Format 1 lets a text that is not standard JSON load with these mistakes, so there they are warnings.
  if (mistakes.length > 0) textsWithoutPresentation.add(text);
  const warnings = simulation.warnings as Message[];
  const others = warnings.splice(0).filter((warning) => !warning.text.endsWith(LEFT_OUT));
  warnings.push(
    ...others,
    ...mistakes.map((mistake): Message => ({ ...mistake, severity: "warning", text: mistake.text + LEFT_OUT })),
  );
  return [];
}

function runDeferredChecks({ messages, deferred }: PresentationReading, simulation: Simulation): Message[] {
  const members = new Map<string, number>();
  const failed = new Set<string>();
  const badRanges: string[] = [];
  let values = 0;
  const { patience = Infinity } = simulation.source.options;
  const deadline = performance.now() + patience;
  for (const check of deferred) {
    if (performance.now() > deadline) throw overrun(patience);
    // Skips what only repeats a mistake: formulas under a bad range, or the order of a pair with a bad end.
    const followsFromEarlier = [...failed].some((path) => path.startsWith(check.at.path));
    if (followsFromEarlier || badRanges.some((range) => check.range.startsWith(range))) continue;
    try {
      if (!members.has(check.range)) {
        members.set(check.range, -1);
        members.set(check.range, countMembers(simulation, check.range));
      }
      const count = members.get(check.range) ?? 1;
      if (count * check.copies > check.limit) {
        members.set(check.range, -1);
        throw new InputError(`This has ${count * check.copies} members, which is past the limit of ${check.limit}.`);
      }
      if ((values += count * check.copies) > VALUE_LIMIT) {
        check.at.fail(`What is drawn and plotted takes more than the limit of ${VALUE_LIMIT} values.`);
        break;
      }
      verify(simulation, check);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (members.get(check.range) === -1) badRanges.push(check.range);
      failed.add(check.at.path);
      check.at.fail(error.messages[0].text);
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

function verify(simulation: Simulation, { kind, text, range }: DeferredCheck): void {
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
