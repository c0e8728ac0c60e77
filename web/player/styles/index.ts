// The sheets of index.css, in its order, as one text. A shadow tree's sheet cannot use @import.
import layout from "./layout.css" with { type: "text" };
import viewport from "./viewport.css" with { type: "text" };
import plots from "./plots.css" with { type: "text" };
import notice from "./notice.css" with { type: "text" };
import transport from "./transport.css" with { type: "text" };
import sliders from "./sliders.css" with { type: "text" };
import print from "./print.css" with { type: "text" };

export const playerCss = [layout, viewport, plots, notice, transport, sliders, print].join("");
