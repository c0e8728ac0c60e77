import { batchInPaths, dashes, FONT, TEXT_SIZE } from "./painter.ts";
import type { MarkBatch, Painter, Rect, Style, TextStyle } from "./painter.ts";

/** Writes SVG as text, with no need of a DOM. */
export class SvgPainter implements Painter {
  readonly #parts: string[] = [];
  #path = "";
  #clips = 0;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {}

  document(title = ""): string {
    const { width, height } = this;
    const root = attributes({
      xmlns: "http://www.w3.org/2000/svg",
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "font-family": FONT,
      "stroke-linejoin": "round",
      "stroke-linecap": "round",
    });
    return [`<svg${root}>`, `<title>${escape(title)}</title>`, ...this.#parts, "</svg>\n"].join("\n");
  }

  move(x: number, y: number): void {
    if (Number.isFinite(x + y)) this.#path += `M${round(x)} ${round(y)}`;
  }

  line(x: number, y: number): void {
    if (Number.isFinite(x + y)) this.#path += `${this.#path ? "L" : "M"}${round(x)} ${round(y)}`;
  }

  close(): void {
    if (this.#path) this.#path += "Z";
  }

  circle(x: number, y: number, radius: number): void {
    if (!(radius > 0 && Number.isFinite(x + y + radius))) return;
    const r = round(radius);
    this.move(x + r, y);
    this.#path += `a${r} ${r} 0 1 1 ${-2 * r} 0a${r} ${r} 0 1 1 ${2 * r} 0Z`;
  }

  paint({ stroke, fill = "none", thickness = 1, dashed, opacity = 1 }: Style): void {
    const style = attributes({
      fill,
      stroke,
      "stroke-width": stroke && round(thickness),
      "stroke-dasharray": dashed ? dashes(thickness).join(" ") : undefined,
      opacity: opacity < 1 ? round(opacity) : undefined,
    });
    if (this.#path) this.#parts.push(`<path d="${this.#path}"${style}/>`);
    this.#path = "";
  }

  text(text: string, x: number, y: number, { color, size = TEXT_SIZE, align, bold, halo, vertical }: TextStyle): void {
    if (!Number.isFinite(x + y)) return;
    const style = attributes({
      x: round(x),
      y: round(y + 0.35 * size),
      "font-size": size,
      "font-weight": bold ? 600 : undefined,
      "text-anchor": align === "center" ? "middle" : align === "right" ? "end" : undefined,
      transform: vertical ? `rotate(-90 ${round(x)} ${round(y)})` : undefined,
    });
    // The halo is a text of its own, since some converters, such as CairoSVG, ignore paint-order.
    const outline = attributes({ fill: halo, stroke: halo, "stroke-width": 3, "aria-hidden": "true" });
    if (halo) this.#parts.push(`<text${style}${outline}>${escape(text)}</text>`);
    this.#parts.push(`<text${style}${attributes({ fill: color })}>${escape(text)}</text>`);
  }

  /** The viewer's font is unknown, so this is a little generous. */
  measure(text: string, size = TEXT_SIZE): number {
    return 0.58 * size * text.length;
  }

  group({ clip, opacity }: { clip?: Rect; opacity?: number }, draw: () => void): void {
    const id = `clip${this.#clips++}`;
    if (clip) this.#parts.push(`<clipPath id="${id}"><rect${attributes({ ...clip })}/></clipPath>`);
    this.#parts.push(`<g${attributes({ "clip-path": clip && `url(#${id})`, opacity })}>`);
    draw();
    this.#parts.push("</g>");
  }

  batch(draw: (batch: MarkBatch) => void): void {
    batchInPaths(this, draw);
  }
}

const round = (value: number) => Math.round(100 * value) / 100;

function attributes(values: Record<string, string | number | undefined>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => ` ${name}="${escape(String(value))}"`).join("");
}

/** XML has no way to write most control characters, or half of a surrogate pair. */
function escape(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ").replace(/[&<>"]/g, (found) => `&#${found.charCodeAt(0)};`);
}
