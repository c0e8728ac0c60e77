// What stands in for the element in a browser that is too old. It must use nothing recent itself.
import { BROWSERS_NEEDED } from "../engine/errors.ts";

const MESSAGE = `This simulation cannot be shown. It needs ${BROWSERS_NEEDED}.`;

/** The most recent features that the element uses. The engine itself reports a WebAssembly that is too old. */
export function isSupported(): boolean {
  return "adoptedStyleSheets" in document && "toSorted" in [] && CSS.supports("container-type", "size");
}

export class Unsupported extends (globalThis.HTMLElement ?? Object) {
  constructor() {
    super();
    const note = Object.assign(document.createElement("p"), { textContent: MESSAGE });
    note.setAttribute("role", "alert");
    note.style.cssText = "padding: 16px 20px; border: 1px solid #d6404e; border-radius: 10px";
    this.attachShadow({ mode: "open" }).append(note);
  }

  get ready(): Promise<void> {
    return Promise.reject(new Error(MESSAGE));
  }
}
