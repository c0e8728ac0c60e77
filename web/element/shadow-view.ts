import { playerCss } from "../player/styles/index.ts";
import { element } from "../player/ui/dom.ts";
import frameCss from "./shadow-view.css" with { type: "text" };

/** A constructed sheet is no inline style, so the strictest policy allows it. It belongs to one window. */
const sharedSheets = new WeakMap<Window, CSSStyleSheet>();

/** About the width of the text on a sheet of A4 or Letter. */
const PRINT_WIDTH = 680;

/** An element's shadow tree: a player or a note in its place, and the link to the workbench. */
export class ShadowView {
  readonly link = element("a", { target: "_blank", rel: "noopener", hidden: "" }, "Open in the workbench");
  readonly #note = element("div", { class: "note" });
  readonly #root = element("div", { class: "frame", role: "figure" }, this.#note, this.link);
  readonly #host: HTMLElement;
  readonly #shadow: ShadowRoot;
  /** The rule for the host's size. */
  #size: CSSStyleDeclaration | undefined;
  #label = "";
  #player: HTMLElement | undefined;

  constructor(host: HTMLElement, themeSensor: HTMLElement) {
    this.#host = host;
    this.#shadow = host.attachShadow({ mode: "open" });
    this.#shadow.append(this.#root, themeSensor);
    this.adoptStyles();
  }

  /** Needed again whenever the host moves to another document, which drops its constructed sheets. */
  adoptStyles(): void {
    const view = this.#host.ownerDocument.defaultView;
    if (!view) return;
    const sheetOf = (css: string) => {
      const sheet = new view.CSSStyleSheet();
      sheet.replaceSync(css);
      return sheet;
    };
    const [shared, own] = [sharedSheets.get(view) ?? sheetOf(playerCss + frameCss), sheetOf(":host {}")];
    sharedSheets.set(view, shared);
    this.#size = (own.cssRules[0] as CSSStyleRule).style;
    this.#shadow.adoptedStyleSheets = [shared, own];
  }

  set height(length: string) {
    this.#size?.setProperty("height", length);
  }

  /** A canvas is drawn before the page is laid out for paper, so it takes the paper's width first and is not shrunk. */
  set isPrinting(on: boolean) {
    const width = Math.min(this.#host.offsetWidth || PRINT_WIDTH, PRINT_WIDTH);
    this.#size?.setProperty("max-width", on ? `${width}px` : "", "important");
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

  /** With `runAnyway`, the reader is offered to run it anyway. */
  showError(message: string, runAnyway?: () => void): void {
    this.show();
    this.link.hidden = true;
    this.#note.setAttribute("role", "alert");
    this.#note.tabIndex = 0;
    this.#note.textContent = `This simulation cannot be shown.\n\n${message}`;
    if (!runAnyway) return;
    const button = element("button", { type: "button" }, "Run anyway");
    button.addEventListener("click", runAnyway);
    this.#note.append(button);
  }
}
