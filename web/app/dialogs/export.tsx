import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { InputError, RunError } from "../../engine/errors.ts";
import { splitList } from "../../engine/lists.ts";
import { CanvasPainter } from "../../player/paint/canvas.ts";
import { DARK, LIGHT } from "../../player/paint/theme.ts";
import { plotTitle } from "../../player/plots/plot.ts";
import type { Show } from "../../player/show/show.ts";
import { download } from "../export/files.ts";
import { drawPicture, pngOf, svgOf, type Picture } from "../export/pictures.ts";
import { tableOf, type Job } from "../export/table.ts";
import { isDark } from "../state/appearance.ts";
import { playback } from "../state/session.ts";
import { suggestions } from "../text/names.ts";
import { Segments, Select, Toggle } from "../widgets/basics.tsx";
import { Task, TaskField, type Values } from "../widgets/task.tsx";

/** A field's formula, which must be above 0 or, with `orZero`, at least that. */
function amount(show: Show, formula: string, orZero = false): number {
  const value = show.first.read(formula);
  if (Number.isFinite(value) && (value > 0 || (orZero && value === 0))) return value;
  throw new InputError(`\`${formula}\` must be a number ${orZero ? "from 0 on" : "above 0"}.`);
}

function plottedFormulas(show: Show): string[] {
  const plotted = show.presentation.plots.flatMap((plot) =>
    plot.type === "line" || plot.type === "scatter"
      ? [plot.x ?? "t", ...plot.y.flatMap((one) => (one.for ? [] : one.value))]
      : [],
  );
  const formulas = [...new Set(plotted)].filter((formula) => formula !== "t");
  return formulas.length > 0 ? formulas : suggestions(show).slice(0, 2);
}

function Data({ show }: { show: Show }) {
  const triggers = show.description.entries.filter(({ section }) => section === "events" || section === "contacts");
  const options = { "": "at intervals", ...Object.fromEntries(triggers.map(({ name }) => [name, `at each ${name}`])) };
  const run = async (values: Values, job: Job) => {
    const formulas = values.formulas
      .split("\n")
      .flatMap(splitList)
      .flatMap((item) => item.trim() || []);
    const request = { formulas, until: amount(show, values.until), when: values.on || amount(show, values.every) };
    download(await playback.borrow((lent) => tableOf(lent, request, job)), ".csv");
    const failure = show.runs.find((one) => one.failure && one.failure.time < request.until)?.failure;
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
          defaultValue={plottedFormulas(show).join("\n")}
        />
      </label>
      {triggers.length > 0 && <TaskField label="Rows" name="on" options={options} />}
      <TaskField label="Every (s)" name="every" value={show.pace.speed / 100} />
      <TaskField label="Until (s)" name="until" value={show.span} />
    </Task>
  );
}

function Pictures({ show, isVideo }: { show: Show; isVideo: boolean }) {
  const [subject, setSubject] = useState("scene");
  const [dark, setDark] = useState(isDark.value);
  const preview = useRef<HTMLCanvasElement>(null);
  const size = subject === "scene" ? { width: 960, height: 540 } : { width: 640, height: 360 };
  const picture: Picture = {
    subject: subject === "scene" ? subject : parseInt(subject),
    theme: dark ? DARK : LIGHT,
    ...size,
  };
  useLayoutEffect(() => {
    if (preview.current)
      drawPicture(new CanvasPainter(preview.current).begin(size.width, size.height, 1.5), show, picture);
  }, [subject, dark]);
  const plots = show.presentation.plots.map((plot, index) => [`${index} plot`, `Plot: ${plotTitle(plot)}`] as const);
  const still = async ({ format }: Values) =>
    download(format === "svg" ? svgOf(show, picture) : await pngOf(show, picture), `.${format}`);
  const video = async (values: Values, job: Job) => {
    const times = {
      from: amount(show, values.from, true),
      to: amount(show, values.to),
      speed: amount(show, values.speed),
    };
    const [lines, framesPerSecond] = values.quality.split("p").map(Number);
    const request = { ...picture, ...times, framesPerSecond, ratio: lines / size.height };
    const { videoOf } = await import("../export/video.ts");
    const { blob, ending } = await playback.borrow((lent) => videoOf(lent, request, job));
    download(blob, ending);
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
          <TaskField label="To (s)" name="to" value={show.span} />
          <TaskField label="Speed" name="speed" value={show.pace.speed * playback.rate} />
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

export function Export({ show }: { show: Show }) {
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
      {kind === "data" ? <Data show={show} /> : <Pictures key={kind} show={show} isVideo={kind === "video"} />}
    </>
  );
}
