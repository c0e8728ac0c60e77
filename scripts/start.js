// Serves the workbench at once, and builds the manual meanwhile. Arguments go to `pendula serve`.
import { spawn } from "node:child_process";
import { root } from "./shell.js";

const start = (...args) => spawn(process.execPath, args, { cwd: root, stdio: ["ignore", "inherit", "inherit"] });

const manual = start("scripts/manual.js");
const server = start("dist/lib/cli.js", "serve", ...process.argv.slice(2));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill(signal));
server.on("exit", (status) => {
  manual.kill();
  process.exitCode = status ?? 0;
});
