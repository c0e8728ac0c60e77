// Ways to hand a scenario on, beside the link. Whatever the scenario holds stays text in each of them.
import { encodeLink, type LinkOptions } from "./link.ts";

export interface ShareOptions extends LinkOptions {
  title?: string;
}

/** Keeps the page from moving when the script arrives. */
const RESERVED_SPACE = "pendula-sim:not(:defined) { display: block; height: 420px; }";

const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function attributes(values: Record<string, string | number | boolean | undefined>): string {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined && value !== "" && value !== false)
    .map(([name, value]) => (value === true ? ` ${name}` : ` ${name}="${escapeHtml(String(value))}"`))
    .join("");
}

/** A file beside the workbench's index.html. */
const beside = (file: string, base = "") =>
  base.replace(/[?#].*/s, "").replace(/(\/[^/]*\.html|\/)?$/, base && "/") + file;

function element(text: string, { set = {}, method, tolerance, step, time, base }: ShareOptions): string {
  const overrides = Object.entries(set).map(([name, value]) => `${name}=${value}`);
  const given = { set: overrides.join("; "), method, tolerance, step, start: time || undefined };
  // Only these can end a script element, or keep it from ending. In valid text they stand in a string or a comment.
  const inert = text.trim().replace(/<(?=[!/]|script)/gi, "\\u003c");
  return [
    `<pendula-sim${attributes({ autoplay: true, ...given, workbench: base?.replace(/#.*/s, "") })}>`,
    `<script type="application/json">\n${inert}\n</script>`,
    "</pendula-sim>",
  ].join("\n");
}

/** The script tag and the element, with the scenario inline. */
export function elementSnippet(text: string, options: ShareOptions = {}): string {
  const script = `<script${attributes({ src: beside("pendula.js", options.base), defer: true })}></script>`;
  return `${script}\n<style>${RESERVED_SPACE}</style>\n${element(text, options)}\n`;
}

/** For hosts that allow a frame but no script. */
export function iframeSnippet(text: string, options: ShareOptions = {}): string {
  const src = encodeLink(text, { ...options, base: beside("embed.html", options.base) });
  const frame = { src, title: options.title || "Simulation", width: "100%", height: 480, loading: "lazy" };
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
