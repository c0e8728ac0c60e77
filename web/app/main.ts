import "./styles/index.css";
import { h, render } from "preact";
import { App } from "./app.tsx";
import { workbenchTool } from "./build/tool.ts";
import { listenToPage } from "./page.ts";
import { followAddress } from "./state/address.ts";
import { playback, stage } from "./state/session.ts";

stage.tool = workbenchTool;
followAddress();
listenToPage();
render(h(App, null), document.getElementById("app") ?? document.body);
// A canvas does not redraw its text when the font arrives.
void document.fonts.ready.then(() => playback.invalidate());
