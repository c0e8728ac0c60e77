import { Download } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Job } from "../export/table.ts";
import { Button, Problem } from "./basics.tsx";

/** The values of a task's fields, by name. */
export type Values = Record<string, string>;

interface TaskProps {
  label: string;
  run: (values: Values, job: Job) => Promise<void>;
  children: ComponentChildren;
}

/** A form whose task may take long: it shows the progress, can be stopped, and tells what went wrong. */
export function Task({ label, run, children }: TaskProps) {
  const [running, setRunning] = useState<AbortController>();
  const [problem, setProblem] = useState("");
  const bar = useRef<HTMLProgressElement>(null);
  useEffect(() => () => running?.abort(), [running]);
  const start = async (form: HTMLFormElement) => {
    const controller = new AbortController();
    setRunning(controller);
    setProblem("");
    const progress = (share: number) => {
      if (bar.current && Math.abs(bar.current.value - share) > 0.005) bar.current.value = share;
    };
    try {
      await run(Object.fromEntries(new FormData(form)) as Values, { signal: controller.signal, progress });
    } catch (error) {
      if (!controller.signal.aborted) setProblem((error as Error).message);
    }
    setRunning(undefined);
  };
  return (
    <form
      class="contents"
      onSubmit={(event) => {
        event.preventDefault();
        if (!running) void start(event.currentTarget);
      }}
    >
      <div>{children}</div>
      <Problem text={problem} />
      <div class="dialog-foot">
        {running ? <progress ref={bar} aria-label="Progress" /> : <span />}
        {running && <Button label="Stop" look="outlined" onClick={() => running.abort()} />}
        <Button label={label} icon={Download} look="primary" submit />
      </div>
    </form>
  );
}

/** A text field with a default number, or a select if `options` are given. */
export function TaskField({
  label,
  name,
  value,
  options,
}: {
  label: string;
  name: string;
  value?: number;
  options?: Values;
}) {
  return (
    <label class="field">
      <span>{label}</span>
      {options ? (
        <select name={name}>
          {Object.entries(options).map(([key, text]) => (
            <option value={key}>{text}</option>
          ))}
        </select>
      ) : (
        <input type="text" name={name} defaultValue={String(Number(value?.toPrecision(12)))} />
      )}
    </label>
  );
}
