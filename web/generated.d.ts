// Modules that scripts/generate.js writes.

declare module "pendula:core" {
  /** Emscripten's loader of the core. */
  export default function instantiate(options: object): Promise<unknown>;
}

declare module "pendula:deflated" {
  /** The core's WebAssembly, deflated, in base64. */
  const binary: string;
  export default binary;
}

declare module "pendula:lzma" {
  /** The same, unravelled and packed by LZMA. A quick build has none. */
  const binary: string;
  export default binary;
}

declare module "pendula:examples" {
  /** The text of each file in web/examples, by its name without `.json`. */
  const examples: Readonly<Record<string, string>>;
  export default examples;
}

declare module "*.css" {
  /** Only with `with { type: "text" }`; a plain import adds the file to the app's style sheet. */
  const text: string;
  export default text;
}
