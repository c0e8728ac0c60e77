import { useEffect, useState } from "preact/hooks";
import { InputError, RunError } from "../../engine/errors.ts";
import type { Simulation } from "../../engine/simulation.ts";
import { clamp, formatNumber } from "../../player/paint/numbers.ts";
import type { Show } from "../../player/show/show.ts";
import { selection } from "../state/appearance.ts";
import { staged, tick } from "../state/session.ts";
import { entriesByInterest, readingsOf, TOTALS } from "../text/names.ts";
import { Section, Select } from "../widgets/basics.tsx";
import { Searches } from "./searches.tsx";

const PHASES = { contactSearch: "Contact search", forces: "Forces", solving: "Solving", stepping: "Stepping" };

function Figures({ rows }: { rows: [name: string, value: string][] }) {
  return (
    <dl class="figures">
      {rows.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function readable(simulation: Simulation, formula: string): string {
  try {
    return formatNumber(simulation.read(formula), 6);
  } catch (error) {
    if (error instanceof InputError || error instanceof RunError) return "–";
    throw error;
  }
}

function Readings({ show }: { show: Show }) {
  const simulation = show.first;
  void tick.value;
  const [member, setMember] = useState(0);
  const entries = entriesByInterest(show).filter(
    ({ section, readings, count }) => count > 0 && (readings.length > 0 || /let|coordinates|variables/.test(section)),
  );
  const entry =
    entries.find(({ name }) => name === selection.value?.name) ??
    entries.find(({ section }) => section === "contacts") ??
    entries.at(0);
  if (!entry) return null;
  const name = simulation.scene.memberName(entry.name, clamp(member, 0, entry.count - 1));
  const options = Object.fromEntries(entries.slice(0, 500).map((one) => [one.name, one.name]));
  const choose = (chosen: string) => (selection.value = entries.find((one) => one.name === chosen));
  const rows = readingsOf(entry, name).map((formula): [string, string] => [
    formula.startsWith(`${name}.`) ? formula.slice(name.length + 1) : formula,
    readable(simulation, formula),
  ]);
  return (
    <>
      <Section
        title="Readings"
        actions={<Select label="What to read" options={options} value={entry.name} set={choose} />}
      >
        {entry.count > 1 && (
          <label class="field">
            <span>{name}</span>
            <input
              type="number"
              aria-label="Member"
              min={0}
              max={entry.count - 1}
              defaultValue="0"
              onInput={(event) => setMember(Math.round(event.currentTarget.valueAsNumber) || 0)}
            />
          </label>
        )}
        <Figures rows={rows} />
      </Section>
      {entry.section === "contacts" && <Searches simulation={simulation} contact={name} />}
    </>
  );
}

function Cost({ simulation }: { simulation: Simulation }) {
  void tick.value;
  // Timing slows a run, so it is on only while it can be seen.
  useEffect(() => {
    if (simulation.usable) simulation.profiling = true;
    return () => void (simulation.usable && (simulation.profiling = false));
  }, [simulation]);
  const { steps, rejectedSteps, evaluations, events, seconds } = simulation.stats();
  const total = Object.values(seconds).reduce((a, b) => a + b);
  const counts = { steps, rejected: rejectedSteps, evaluations, events };
  const rows = Object.entries(counts).map(([name, count]): [string, string] => [name, count.toLocaleString("en")]);
  return (
    <Section title="Cost so far" actions={<span class="badge">{simulation.method}</span>}>
      <Figures rows={rows} />
      {total > 0 ? (
        Object.entries(PHASES).map(([phase, label]) => {
          const share = seconds[phase as keyof typeof PHASES] / total;
          return (
            <label class="share" key={phase}>
              <span>{label}</span>
              <progress value={share} />
              <span>{Math.round(100 * share)}%</span>
            </label>
          );
        })
      ) : (
        <p class="hint">Play with this panel open to see where the time goes.</p>
      )}
      <p class="hint">The counts include looking ahead and replays.</p>
    </Section>
  );
}

export function Inspect() {
  const { show } = staged.value;
  void tick.value;
  if (!show?.first.usable) return null;
  const simulation = show.first;
  const ledger = Object.entries(TOTALS).map(([total, readings]) => (
    <Section key={total} title={total === "energy" ? "Energy" : "Momentum"}>
      <Figures rows={readings.map((reading) => [reading, readable(simulation, `${total}.${reading}`)])} />
    </Section>
  ));
  return (
    <>
      {show.runs.length > 1 && <p class="section hint">Of the sweep's first run, {show.runs[0].label}.</p>}
      <Readings show={show} />
      {show.runs[0].cast.count > 0 ? ledger : ledger[0]}
      <Cost simulation={simulation} />
    </>
  );
}
