// With `node --import ./tests/support/register.js`, a test can import web/'s TypeScript as it is.
import { register } from "node:module";

register("./hooks.js", import.meta.url);
