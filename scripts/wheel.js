// `npm run wheel` builds the wheel for the python3 on PATH; `npm run wheel -- PYTHON` for another.
import { buildWheel } from "./python.js";
import { say } from "./shell.js";

const wheel = buildWheel(process.argv[2]);
say("the wheel is built; `pip install` takes this file");
console.log(wheel);
