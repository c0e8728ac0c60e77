// HTML snippets and pages that embed a scenario. Its text is escaped in each, and never becomes markup.
import { encodeLink, type LinkOptions } from "./link.ts";
import { writeViewState } from "./view-state.ts";

export interface ShareOptions extends LinkOptions {
  title?: string;
}

/** Keeps the page from moving when the script arrives. */
const RESERVED_SPACE = "pendula-sim:not(:defined) { display: block; height: 420px; }";

/** Shown only where the script does not run. */
const FALLBACK = "This figure needs JavaScript, and a browser from 2023 or later.";

/** All that HTML, Markdown or a template engine could act on, line breaks, and what a page's encoding could spoil. */
const UNSAFE = /[^ -~]|[&<>'\\`*_$[\]|~]|(?<=\{)[{%#]/gu;

const escapeHtml = (text: string) => text.replace(UNSAFE, (character) => `&#${character.codePointAt(0)};`);

/** In single quotes where that leaves the double ones of JSON readable. */
const quoted = (text: string) => (text.includes('"') ? `'${escapeHtml(text)}'` : `"${escapeHtml(text)}"`);

function attributes(values: Record<string, string | number | boolean | undefined>): string {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined && value !== "" && value !== false)
    .map(([name, value]) => (value === true ? ` ${name}` : ` ${name}=${quoted(String(value))}`))
    .join("");
}

/** A file beside the workbench's index.html. */
const beside = (file: string, base = "") =>
  base.replace(/[?#].*/s, "").replace(/(\/[^/]*\.html|\/)?$/, base && "/") + file;

/** The scenario is an attribute, which no host runs as it may a script element, and all is on one line. */
function element(text: string, options: ShareOptions): string {
  const { set = {}, method, tolerance, step, time, paused, view, base } = options;
  const overrides = Object.entries(set).map(([name, value]) => `${name}=${value}`);
  const given = {
    ...{ autoplay: !paused, set: overrides.join("; "), method, tolerance, step, start: time || undefined },
    ...Object.fromEntries(writeViewState(view)),
    ...{ workbench: base?.replace(/#.*/s, ""), scenario: text.trim() },
  };
  return `<pendula-sim${attributes(given)}>${FALLBACK}</pendula-sim>`;
}

/** The script tag and the element, with the scenario inline. */
export function elementSnippet(text: string, options: ShareOptions = {}): string {
  const script = `<script${attributes({ src: beside("pendula.js", options.base), defer: true })}></script>`;
  return `${script}\n<style>${RESERVED_SPACE}</style>\n<div>${element(text, options)}</div>\n`;
}

/** For hosts that allow a frame but no script. */
export function iframeSnippet(text: string, options: ShareOptions = {}): string {
  const src = encodeLink(text, { ...options, base: beside("embed.html", options.base) });
  // Not loading="lazy", with which a frame far down the page prints empty. The figure itself waits until it is seen.
  const frame = { src, title: options.title || "Simulation", width: "100%", height: 480 };
  return `<iframe${attributes({ ...frame, frameborder: 0, allowfullscreen: true })}></iframe>\n`;
}

/** One page that needs nothing else, and whose policy lets it ask for nothing. `script` is the text of pendula.js. */
export function standalonePage(text: string, script: string, options: ShareOptions = {}): string {
  const title = escapeHtml(options.title || "Pendula");
  const policy = [
    "default-src 'none'",
    "script-src 'unsafe-inline' 'wasm-unsafe-eval'",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<style>
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; }
${RESERVED_SPACE}
h1 { font-size: 1.5rem; font-weight: 600; overflow-wrap: anywhere; }
</style>
</head>
<body>
<main>
<h1>${title}</h1>
${element(text, options)}
</main>
<script>${script.replace(/<(?=\/script|!--)/gi, "\\x3c")}</script>
</body>
</html>
`;
}
