import "./styles/index.css";
import { h, render } from "preact";
import { Core } from "../engine/core.ts";
import { useWorkers } from "../player/tasks/pool.ts";
import { App, StartFailure } from "./app.tsx";
import { workbenchTool } from "./build/tool.ts";
import { listenToPage } from "./page.ts";
import { followAddress } from "./state/address.ts";
import { playback, viewport } from "./state/session.ts";

const root = document.getElementById("app") ?? document.body;

function start(): void {
  useWorkers(() => new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
  viewport.tool = workbenchTool;
  followAddress();
  listenToPage();
  render(h(App, null), root);
  // A canvas does not redraw its text when the font arrives.
  void document.fonts.ready.then(() => playback.invalidate());
}

// The engine also parses the scenario's text, so nothing works without it.
Core.get().then(start, ({ message }: Error) => render(h(StartFailure, { message }), root));
