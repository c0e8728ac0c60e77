// What the tests of figures do in a page.

/** Of the page's first figure. */
export const themeOf = (page) =>
  page
    .locator(".pd-player")
    .first()
    .evaluate((player) => player.style.colorScheme);

/** Moves a finger from the middle of `target` through these offsets, as a touch screen reports it. */
export async function swipe(page, target, offsets) {
  const { x, y, width, height } = await target.boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...at) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: at.map(([right, down]) => ({ x: x + width / 2 + right, y: y + height / 2 + down })),
    });
  await touch("touchStart", [0, 0]);
  for (const offset of offsets) await touch("touchMove", offset);
  // A finger that rests before it lifts does not fling the page.
  await page.waitForTimeout(150);
  await touch("touchEnd");
}

export const PHONE = { viewport: { width: 380, height: 700 }, hasTouch: true, isMobile: true };
