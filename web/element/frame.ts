import playerCss from "../player/player.css" with { type: "text" };
import { element } from "../player/ui/dom.ts";
import frameCss from "./frame.css" with { type: "text" };

let shared: CSSStyleSheet | undefined;

/** A constructed sheet is no inline style, so the strictest policy allows it. */
function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** An element's shadow tree: a player or a note in its place, and the link to the workbench. */
export class Frame {
  readonly link = element("a", { target: "_blank", rel: "noopener", hidden: "" }, "Open in the workbench");
  readonly #note = element("div", { class: "note" });
  readonly #root = element("div", { class: "frame", role: "figure" }, this.#note, this.link);
  readonly #size = sheetOf(":host {}");
  #label = "";
  #player: HTMLElement | undefined;

  constructor(host: HTMLElement) {
    const shadow = host.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [(shared ??= sheetOf(playerCss + frameCss)), this.#size];
    shadow.append(this.#root);
  }

  set height(length: string) {
    (this.#size.cssRules[0] as CSSStyleRule).style.height = length;
  }

  /** The text alternative, which also stands in for a player that is not there yet. */
  set label(text: string) {
    this.#label = text;
    this.#root.setAttribute("aria-label", text || "Simulation");
    if (!this.#note.hasAttribute("role")) this.#note.textContent = text;
  }

  /** Only an address that opens a page is offered. */
  set workbench(address: string | undefined) {
    if (address !== undefined) this.link.href = address;
    this.link.hidden = address === undefined || !["http:", "https:", "file:"].includes(this.link.protocol);
  }

  show(player?: HTMLElement): void {
    if (player !== this.#player) {
      this.#player?.remove();
      if (player) this.#root.prepend(player);
    }
    this.#player = player;
    this.#note.hidden = player !== undefined;
    this.#note.removeAttribute("role");
    this.#note.removeAttribute("tabindex");
    this.#note.textContent = this.#label;
  }

  /** With `insist`, the reader is offered to run it anyway. */
  showError(message: string, insist?: () => void): void {
    this.show();
    this.link.hidden = true;
    this.#note.setAttribute("role", "alert");
    this.#note.tabIndex = 0;
    this.#note.textContent = `This simulation cannot be shown.\n\n${message}`;
    if (!insist) return;
    const button = element("button", { type: "button" }, "Run anyway");
    button.addEventListener("click", insist);
    this.#note.append(button);
  }
}
