// Builds what the wheel takes from the JavaScript side, into the folder that is named. python/parts.cmake runs this.
import { resolve } from "node:path";
import { writeWheelParts } from "./python.js";
import { run } from "./shell.js";

run(process.execPath, ["scripts/build.js"]);
await writeWheelParts(resolve(process.argv[2]));
