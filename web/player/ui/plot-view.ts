import type { Plot } from "../../engine/presentation/index.ts";
import { clamp } from "../paint/numbers.ts";
import type { Theme } from "../paint/theme.ts";
import type { Playback } from "../playback.ts";
import type { Curve } from "../plots/chart.ts";
import { PlotWindow } from "../plots/plot-window.ts";
import { drawPlot, plotTitle } from "../plots/plot.ts";
import { drawReadout, rowAt } from "../plots/readout.ts";
import type { Ensemble } from "../runs/ensemble.ts";
import { isAgainstTime } from "../runs/plot-record.ts";
import { AnswerStatus } from "./answer-status.ts";
import { element, iconButton } from "./dom.ts";
import { listenForGestures, type Drag, type GestureTarget, type Pixel } from "./gestures.ts";
import { listenForScrubbing } from "./scrubbing.ts";
import { Surface } from "./surface.ts";
import { TableView } from "./table-view.ts";

/** While playing, a plot idles this many times as long as it took to draw, so that the scene keeps its frame rate. */
const IDLE_FACTOR = 12;

/**
 * A plot on a canvas that can be panned and zoomed, or a study's table. Pressing on a plot against time moves the runs
 * to that time, and a click on a branch shows that state in the scene.
 */
export class PlotView implements GestureTarget {
  readonly element: HTMLElement;
  readonly surface: Surface;
  readonly cameraControl = new PlotWindow();
  /** Whether there is no scene beside it, whose legend would name the runs. */
  isAlone = false;
  readonly #fit: HTMLButtonElement;
  readonly #table: TableView;
  readonly #status = new AnswerStatus();
  readonly #stop: () => void;
  #curves: Curve[] = [];
  #pressed: Pixel = [0, 0];
  #pointer: Pixel | undefined;
  #isPanning = false;
  /** The plot that was last drawn, as JSON. Another one starts unzoomed. */
  #drawn = "";
  #due = 0;

  /** When embedded, it leaves the plain wheel to the page. */
  constructor(
    readonly playback: Playback,
    readonly index: number,
    public theme: Theme,
    public isEmbedded = true,
  ) {
    this.surface = new Surface({ class: "pd-plot", tabindex: 0, role: "img", "aria-label": "Plot" }, () =>
      this.redraw(),
    );
    this.#fit = iconButton("fit", "Fit the plot", () => {
      this.cameraControl.fit();
      this.redraw();
    });
    this.#fit.hidden = true;
    this.#table = new TableView(playback);
    const parts = [this.surface.canvas, this.#table.element, this.#status.element, this.#fit];
    this.element = element("div", { class: "pd-plot-pane" }, ...parts);
    this.surface.canvas.addEventListener("click", (event) => this.#choose(this.surface.pixelOf(event)));
    this.#stop = playback.on("frame", (ensemble) => {
      const isBusy = playback.playing || playback.seeking || playback.previewer.preview?.moves;
      if (!isBusy || performance.now() >= this.#due) this.draw(ensemble);
    });
    listenForGestures(this);
    listenForScrubbing(this.surface.canvas, { move: (event) => this.#scrub(event) });
  }

  /** For print, all that is recorded is drawn alike, whatever the time. */
  draw(ensemble: Ensemble, forPrint = false): void {
    const plot = ensemble.presentation.plots.at(this.index);
    const isTable = plot?.type === "study" && plot.show === "table";
    this.#status.show(ensemble.answers[this.index]);
    this.surface.canvas.hidden = isTable;
    this.#table.element.hidden = !isTable;
    if (isTable) return this.#table.show(ensemble, plot, this.index);
    if (forPrint) this.surface.measure();
    const painter = plot && this.surface.begin();
    if (!painter) return;
    const {
      cameraControl: range,
      surface: { canvas },
    } = this;
    const start = performance.now();
    const drawn = JSON.stringify(plot);
    if (drawn !== this.#drawn) range.fit();
    this.#drawn = drawn;
    const ranges = range.isManual ? range.axes : undefined;
    const { choice } = this.playback.previewer;
    const chosenRow = plot.type === "study" && plot.study === choice?.study ? choice.row : undefined;
    const options = { isWhole: forPrint, isAlone: this.isAlone, ranges, chosenRow };
    const { axes, curves } = drawPlot(painter, ensemble, this.index, this.theme, options);
    this.#curves = curves;
    range.axes = axes;
    const readout =
      this.#pointer && !forPrint ? drawReadout(painter, plot, curves, axes, this.#pointer, this.theme) : "";
    this.#due = start + clamp(IDLE_FACTOR * (performance.now() - start), 45, 500);
    for (const [name, text] of [
      ["aria-label", `Plot: ${plotTitle(plot)}`],
      ["aria-description", readout],
      ["aria-busy", String(ensemble.answers[this.index]?.isPending ?? false)],
    ]) {
      if (canvas.getAttribute(name) !== text) canvas.setAttribute(name, text);
    }
    canvas.classList.toggle("pd-timed", isAgainstTime(plot));
    this.#fit.hidden = !range.isManual;
  }

  /** A mouse pans, but on a plot against time only with Shift or the middle button. One finger never does. */
  press(pixel: Pixel, event: PointerEvent): Drag | undefined {
    this.#pressed = pixel;
    const plot = this.#plot;
    this.#isPanning = event.pointerType !== "touch" && (event.shiftKey || !plot || !isAgainstTime(plot));
    this.#pointer = undefined;
    // A second finger ends the drag, and what follows is a pinch.
    return this.#isPanning ? undefined : { move() {}, end: (done) => (this.#isPanning = !done) };
  }

  hover(pixel: Pixel | undefined, event: PointerEvent): void {
    if (event.pointerType === "touch") return;
    this.#pointer = pixel;
    this.redraw();
  }

  /** Enter goes through the special points of a diagram, and the ends of its stretches. */
  key({ key }: KeyboardEvent): boolean {
    const plot = this.#plot;
    if (key !== "Enter" || plot?.type !== "study") return false;
    const { choice } = this.playback.previewer;
    const ends = this.#curves.flatMap(({ rows }) => (rows ? [rows[0], rows[rows.length - 1]] : []));
    const next = ends.find((row) => choice?.study !== plot.study || row > choice.row) ?? ends.at(0);
    if (next !== undefined) this.playback.togglePreview(plot.study, next);
    return true;
  }

  redraw(): void {
    this.#due = 0;
    this.playback.invalidate();
  }

  dispose(): void {
    this.#stop();
    this.#status.dispose();
    this.surface.dispose();
  }

  get #plot(): Plot | undefined {
    return this.playback.ensemble?.presentation.plots[this.index];
  }

  #choose(pixel: Pixel): void {
    const [plot, { axes }] = [this.#plot, this.cameraControl];
    const wasDragged = Math.hypot(pixel[0] - this.#pressed[0], pixel[1] - this.#pressed[1]) > 5;
    const row = axes && !wasDragged ? rowAt(this.#curves, axes, pixel) : undefined;
    if (plot?.type === "study" && row !== undefined) this.playback.togglePreview(plot.study, row);
  }

  #scrub(event: MouseEvent): void {
    const {
      playback,
      cameraControl: { axes },
    } = this;
    const plot = this.#plot;
    if (this.#isPanning || !playback.ensemble || !plot || !axes) return;
    const pixel = this.surface.pixelOf(event);
    if (event.type === "click") this.#pointer = pixel; // a tap stands for hovering
    this.redraw();
    if (!isAgainstTime(plot)) return;
    playback.pause();
    void playback.seek(clamp(axes.x.value(pixel[0]), 0, playback.ensemble.span));
  }
}
