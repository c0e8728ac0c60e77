import { InputError } from "../engine/errors.ts";
import { exampleText } from "../engine/examples.ts";
import { decodeLink, isLink, type Link } from "../engine/link.ts";
import { isSynchronous } from "../engine/slices.ts";
import { inlineTables } from "../engine/tables/inline.ts";
import { decodeText, MAX_TEXT_BYTES, tooLarge } from "../engine/text.ts";

export interface ElementScenario extends Link {
  /** The workbench that a share link leads to. */
  base?: string;
}

const INLINE = "put the scenario inside the element's tag, as the attribute scenario";

export async function readScenario(element: Element, signal: AbortSignal): Promise<ElementScenario> {
  const src = element.getAttribute("src")?.trim();
  if (!src) return { text: element.getAttribute("scenario") ?? (await inlineText(element)) };
  if (isLink(src)) return { ...decodeLink(src), base: src.split("#")[0].replace(/embed\.html$/, "") || undefined };
  const example = exampleText(src);
  if (example) return { text: example };
  const beside = (path: string) =>
    new URL(path.split("/").map(encodeURIComponent).join("/"), new URL(src, document.baseURI));
  return { text: await inlineTables(await download(src, signal), (path) => download(beside(path).href, signal)) };
}

async function inlineText(element: Element): Promise<string> {
  // The parser connects an element before it has read what is inside.
  if (document.readyState === "loading" && !element.nextSibling) {
    await new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));
  }
  const script = element.querySelector("script");
  if (!script) throw new InputError(`there is no scenario here: give a src, or ${INLINE}`);
  return script.text;
}

/** By XMLHttpRequest, because only that can answer at once when the page is about to be printed. */
function download(src: string, signal: AbortSignal): Promise<string> {
  return new Promise<string>((resolve, reject) => {
    const fail = (reason: string) => reject(new InputError(`cannot read ${src.slice(0, 200)}: ${reason}`));
    const unreachable = () => fail("the network, its server or this page's policy refused the request");
    const request = new XMLHttpRequest();
    request.onerror = request.onabort = unreachable;
    request.onload = () =>
      request.status === 200 ? resolve(request.responseText) : fail(`the server answered ${request.status}`);
    request.onprogress = ({ loaded }) => {
      if (loaded <= 2 * MAX_TEXT_BYTES) return;
      reject(tooLarge());
      request.abort();
    };
    signal.addEventListener("abort", () => request.abort());
    try {
      const url = new URL(src, document.baseURI);
      if (url.protocol === "file:") return fail(`browsers do not let a page on file:// read other files; ${INLINE}`);
      request.open("GET", url, !isSynchronous());
      request.overrideMimeType("text/plain; charset=x-user-defined"); // a character a byte
      request.send();
    } catch {
      unreachable();
    }
  }).then((raw) => {
    // A byte order mark overrides the charset above, and the browser has then decoded the text already.
    const isDecoded = /[\u0080-\uf77f\uf800-\uffff]/.test(raw);
    const text = isDecoded ? raw : decodeText(Uint8Array.from(raw, (character) => character.charCodeAt(0)));
    if (/^\s*</.test(text)) throw new InputError(`${src} is a web page, not a scenario or a table; check the path`);
    return text;
  });
}
