import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { InputError, RunError } from "../../engine/errors.ts";
import { splitList } from "../../engine/lists.ts";
import { CanvasPainter } from "../../player/paint/canvas.ts";
import { DARK, LIGHT } from "../../player/paint/theme.ts";
import { plotTitle } from "../../player/plots/plot.ts";
import type { Ensemble } from "../../player/runs/ensemble.ts";
import { answerCsv, finishedAnswer } from "../export/answers.ts";
import { plottedFormulas } from "../export/columns.ts";
import { download, fileNamePart } from "../export/files.ts";
import { drawPicture, pngOf, svgOf, type Picture } from "../export/pictures.ts";
import { tableOf, type Job } from "../export/table.ts";
import { isDark } from "../state/appearance.ts";
import { openCount } from "../state/document.ts";
import { playback } from "../state/session.ts";
import { Segments, Select, Toggle } from "../widgets/basics.tsx";
import { Task, TaskField, type Values } from "../widgets/task.tsx";

/** A field's formula, which must be above 0 or, with `orZero`, at least that. */
function amount(ensemble: Ensemble, formula: string, orZero = false): number {
  const value = ensemble.first.read(formula);
  if (Number.isFinite(value) && (value > 0 || (orZero && value === 0))) return value;
  throw new InputError(`\`${formula}\` must be a number ${orZero ? "from 0 on" : "above 0"}.`);
}

/** The columns that the user typed, and for which of the scenarios opened so far. */
let typedColumns: { text: string; openCount: number } | undefined;

/** Each plot by its index, and each study of several plots as a whole. */
function subjectsOf({
  presentation: { plots },
  description,
}: Ensemble): Map<string, { title: string; plots: number[] }> {
  const single = plots.map((plot, k) => ({ title: plotTitle(plot), plots: [k] }));
  const whole = description.studies.map(({ name }) => ({
    title: `${name}: all`,
    plots: [...plots.keys()].filter((k) => plots[k].type === "study" && plots[k].study === name),
  }));
  return new Map(
    [...single, ...whole.filter((one) => one.plots.length > 1)].map((one) => [`${one.plots.join()} plot`, one]),
  );
}

function Data({ ensemble, plot }: { ensemble: Ensemble; plot: number | undefined }) {
  const [subject, setSubject] = useState(ensemble.answers[plot ?? -1] ? `${plot} plot` : "run");
  const answered = [...subjectsOf(ensemble)].filter(
    ([, { plots }]) => plots.length === 1 && ensemble.answers[plots[0]],
  );
  const options = { run: "The run", ...Object.fromEntries(answered.map(([key, { title }]) => [key, title])) };
  const save = () => {
    const index = parseInt(subject);
    download(answerCsv(ensemble, index), `-${fileNamePart(plotTitle(ensemble.presentation.plots[index]))}.csv`);
    return Promise.resolve();
  };
  return (
    <>
      {answered.length > 0 && (
        <div class="field">
          <span>Of</span>
          <Select label="Of" options={options} value={subject} set={setSubject} />
        </div>
      )}
      {subject === "run" ? (
        <RunData ensemble={ensemble} />
      ) : (
        <Task label="Download CSV" run={save}>
          {null}
        </Task>
      )}
    </>
  );
}

function RunData({ ensemble }: { ensemble: Ensemble }) {
  const [columns] = useState(() =>
    typedColumns?.openCount === openCount.value ? typedColumns.text : plottedFormulas(ensemble).join("\n"),
  );
  const triggers = ensemble.description.entries.filter(({ section }) => section === "events" || section === "contacts");
  const options = { "": "at intervals", ...Object.fromEntries(triggers.map(({ name }) => [name, `at each ${name}`])) };
  const run = async (values: Values, job: Job) => {
    const formulas = values.formulas
      .split("\n")
      .flatMap(splitList)
      .flatMap((item) => item.trim() || []);
    const request = {
      formulas,
      until: amount(ensemble, values.until),
      when: values.on || amount(ensemble, values.every),
    };
    download(await playback.exclusively((ensemble) => tableOf(ensemble, request, job)), ".csv");
    const failure = ensemble.runs.find((one) => one.failure && one.failure.time < request.until)?.failure;
    if (failure) throw new RunError(`The rows end early. ${failure.error.message}`);
  };
  return (
    <Task label="Download CSV" run={run}>
      <label class="field">
        <span>Columns</span>
        <textarea
          class="code"
          name="formulas"
          rows={5}
          spellcheck={false}
          defaultValue={columns}
          onInput={({ currentTarget }) => (typedColumns = { text: currentTarget.value, openCount: openCount.value })}
        />
      </label>
      {triggers.length > 0 && <TaskField label="Rows" name="on" options={options} />}
      <TaskField label="Every (s)" name="every" value={ensemble.timing.speed / 100} />
      <TaskField label="Until (s)" name="until" value={ensemble.span} />
    </Task>
  );
}

function Pictures({ ensemble, plot, isVideo }: { ensemble: Ensemble; plot: number | undefined; isVideo: boolean }) {
  const [subject, setSubject] = useState(plot === undefined || isVideo ? "scene" : `${plot} plot`);
  const subjects = subjectsOf(ensemble);
  const chosen = subjects.get(subject);
  const [dark, setDark] = useState(isDark.value);
  const preview = useRef<HTMLCanvasElement>(null);
  const size =
    subject === "scene"
      ? { width: 960, height: 540 }
      : { width: 640, height: Math.max(360, 240 * (chosen?.plots.length ?? 1)) };
  const picture: Picture = {
    subject: chosen?.plots ?? "scene",
    theme: dark ? DARK : LIGHT,
    ...size,
  };
  useLayoutEffect(() => {
    if (preview.current)
      drawPicture(new CanvasPainter(preview.current).begin(size.width, size.height, 1.5), ensemble, picture);
  }, [subject, dark]);
  const plots = [...subjects].map(([key, { title }]) => [key, `Plot: ${title}`] as const);
  const name = chosen ? fileNamePart(chosen.title) || "plot" : "scene";
  const still = async ({ format }: Values) => {
    const answers = chosen?.plots.map((index) => finishedAnswer(ensemble, index));
    const time = answers?.every(Boolean) ? "" : `-${Number(ensemble.time.toPrecision(4))}s`;
    download(format === "svg" ? svgOf(ensemble, picture) : await pngOf(ensemble, picture), `-${name}${time}.${format}`);
  };
  const video = async (values: Values, job: Job) => {
    const times = {
      from: amount(ensemble, values.from, true),
      to: amount(ensemble, values.to),
      speed: amount(ensemble, values.speed),
    };
    const [lines, framesPerSecond] = values.quality.split("p").map(Number);
    const request = { ...picture, ...times, framesPerSecond, ratio: lines / size.height };
    playback.previewer.end();
    const { videoOf } = await import("../export/video.ts");
    const { blob, ending } = await playback.exclusively((ensemble) => videoOf(ensemble, request, job));
    download(blob, `-${name}${ending}`);
  };
  return (
    <Task label={isVideo ? "Render the video" : "Download the picture"} run={isVideo ? video : still}>
      <canvas class="preview" ref={preview} role="img" aria-label="Preview" />
      <div class="field">
        <span>Of</span>
        <div class="paired">
          <Select
            label="Of"
            options={{ scene: "The scene", ...Object.fromEntries(plots) }}
            value={subject}
            set={setSubject}
          />
          <Toggle label="Dark" on={dark} set={setDark} />
        </div>
      </div>
      {isVideo ? (
        <div class="halves">
          <TaskField label="From (s)" name="from" value={0} />
          <TaskField label="To (s)" name="to" value={ensemble.span} />
          <TaskField label="Speed" name="speed" value={ensemble.timing.speed * playback.rate} />
          <TaskField
            label="Quality"
            name="quality"
            options={{ "1080p60": "1080p, 60 fps", "720p30": "720p, 30 fps" }}
          />
        </div>
      ) : (
        <TaskField label="Format" name="format" options={{ png: "PNG", svg: "SVG" }} />
      )}
    </Task>
  );
}

/** With `plot`, it opens on that one. */
export function Export({ ensemble, plot }: { ensemble: Ensemble; plot?: number }) {
  const [kind, setKind] = useState<"data" | "picture" | "video">("data");
  // The picture that is previewed is the one that is saved.
  useLayoutEffect(() => {
    const wasPlaying = playback.playing;
    playback.pause();
    return () => void (wasPlaying && playback.play());
  }, []);
  return (
    <>
      <Segments
        label="What to export"
        options={{ data: "Data", picture: "Picture", video: "Video" }}
        value={kind}
        set={setKind}
      />
      {kind === "data" ? (
        <Data ensemble={ensemble} plot={plot} />
      ) : (
        <Pictures key={kind} ensemble={ensemble} plot={plot} isVideo={kind === "video"} />
      )}
    </>
  );
}
