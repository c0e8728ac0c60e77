import { element } from "../player/ui/dom.ts";

/**
 * Tells whether the page around an element is dark, from the colour of the text that it inherits. Sites switch themes by
 * classes, attributes, media queries or whole style sheets, and a CSS transition on that colour notices them all.
 */
export class PageTheme {
  /** To put in the shadow tree, where `.theme-sensor` has the transition. */
  readonly sensor = element("span", { class: "theme-sensor" });

  constructor(changed: () => void) {
    // No transition runs while a host hides the page to change its theme, but an animation starts when it is back.
    for (const type of ["transitionend", "animationend"]) this.sensor.addEventListener(type, changed);
  }

  get isDark(): boolean {
    return isLight(getComputedStyle(this.sensor).color);
  }
}

const lightness = new Map<string, boolean>();

/** A canvas converts from whichever colour space the page uses. */
function isLight(color: string): boolean {
  if (!lightness.has(color)) {
    const context = element("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true });
    if (!context) return false;
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
    const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
    lightness.set(color, 0.3 * red + 0.59 * green + 0.11 * blue > 140);
  }
  return lightness.get(color) === true;
}
