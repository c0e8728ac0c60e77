import { useEffect, useState } from "preact/hooks";
import { InputError, RunError } from "../../engine/errors.ts";
import type { Simulation } from "../../engine/simulation.ts";
import { clamp, formatNumber } from "../../player/paint/numbers.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { unitOfReading } from "../../player/units.ts";
import { selection } from "../state/appearance.ts";
import { written } from "../state/document.ts";
import { loaded, tick } from "../state/session.ts";
import { isObject, valueAt } from "../text/json.ts";
import { entriesByInterest, readingsOf, TOTALS } from "../text/names.ts";
import { Section, Select } from "../widgets/basics.tsx";
import { Searches } from "./searches.tsx";

const PHASES = { contactSearch: "Contact search", forces: "Forces", solving: "Solving", stepping: "Stepping" };

type Row = [name: string, value: string, unit?: string];

function ValueList({ rows }: { rows: Row[] }) {
  return (
    <dl class="values">
      {rows.map(([name, value, unit]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            {value}
            {unit && <span class="hint"> {unit}</span>}
          </dd>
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

function Readings({ ensemble }: { ensemble: Ensemble }) {
  const simulation = ensemble.first;
  void tick.value;
  const [chosen, setChosen] = useState({ name: "", member: 0 });
  const entries = entriesByInterest(ensemble).filter(
    ({ section, readings, count }) =>
      count > 0 && (readings.length > 0 || /let|coordinates|variables|measures/.test(section)),
  );
  const entry =
    entries.find(({ name }) => name === selection.value?.name) ??
    entries.find(({ section }) => section === "contacts") ??
    entries.at(0);
  if (!entry) return null;
  const member = chosen.name === entry.name ? clamp(chosen.member, 0, entry.count - 1) : 0;
  const name = simulation.scene.memberName(entry.name, member);
  const options = Object.fromEntries(entries.slice(0, 500).map((one) => [one.name, one.name]));
  const choose = (wanted: string) => (selection.value = entries.find((one) => one.name === wanted));
  const formulas = readingsOf(entry, name).map((formula) => [formula.replace(`${name}.`, ""), formula]);
  if (entry.readings.includes("vx")) {
    formulas.push(["speed", `hypot(${name}.vx, ${name}.vy)`], ["acceleration", `hypot(${name}.ax, ${name}.ay)`]);
  }
  const rows = formulas.map(([label, formula]): Row => [
    label,
    readable(simulation, formula),
    entry.readings.length > 0 ? unitOfReading(entry.section, label) : undefined,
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
              // Not `value`, which the live numbers' redrawing would write over an emptied field.
              ref={(input) => {
                if (input && (input.value !== "" || input !== document.activeElement)) input.value = String(member);
              }}
              onInput={({ currentTarget }) =>
                setChosen({ name: entry.name, member: Math.round(currentTarget.valueAsNumber) || 0 })
              }
            />
          </label>
        )}
        <ValueList rows={rows} />
      </Section>
      {entry.section === "contacts" && <Searches simulation={simulation} contact={name} />}
    </>
  );
}

function Tables() {
  const tables = valueAt(written.value, ["tables"]);
  if (!isObject(tables)) return null;
  const rows = Object.entries(tables).map(([name, table]): [string, string] => {
    const x = valueAt(table, ["x"]);
    const ends = Array.isArray(x) ? [x[0], x.at(-1)].map((end) => JSON.stringify(end)) : [];
    return [name, Array.isArray(x) ? `${x.length.toLocaleString("en")} rows, ${ends.join(" to ")}` : "–"];
  });
  return (
    <Section title="Tables">
      <ValueList rows={rows} />
    </Section>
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
      <ValueList rows={rows} />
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
  const { ensemble } = loaded.value;
  void tick.value;
  if (!ensemble?.first.usable) return null;
  const simulation = ensemble.first;
  const hasBeams = ensemble.description.entries.some(({ section }) => section === "beams");
  const ledger = Object.entries(TOTALS).map(([total, readings]) => (
    <Section key={total} title={total === "energy" ? "Energy" : "Momentum"}>
      <ValueList
        rows={readings.map((reading) => [
          reading,
          readable(simulation, `${total}.${reading}`),
          unitOfReading(total, reading),
        ])}
      />
    </Section>
  ));
  return (
    <>
      {ensemble.runs.length > 1 && <p class="section hint">Of the sweep's first run, {ensemble.runs[0].label}.</p>}
      <Readings ensemble={ensemble} />
      {ensemble.runs[0].model.count > 0 || hasBeams ? ledger : ledger[0]}
      <Tables />
      <Cost simulation={simulation} />
    </>
  );
}
