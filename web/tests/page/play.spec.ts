import { expect } from "@playwright/test";
import { CALLS, HOME, LIST, playing, said, SCREENS, SECRET, sent, show, voyage } from "./fixtures";
import { test } from "./served";

test("the list is shown as it is read, and leaves with its scene or a pause", async ({ page }) => {
  const body = page.locator("body");
  await show(page, playing(LIST));
  await expect(body).toContainText("cave");
  await expect(body).not.toContainText("parrot");

  for (const after of [{ scene: "sea" }, { paused: true }] as const) {
    await show(page, playing({ ...LIST, voiced: false }));
    await expect(body).toContainText(/parrot.*cave/);
    await show(page, playing({ ...LIST, voiced: false, ...after }));
    expect(await page.content()).not.toMatch(/parrot|squawk|cave|drip/);
  }
});

test("a screen reader is given each caption once, and only when the game has no voice", async ({
  page,
}) => {
  const log = page.getByRole("log");
  const captions = said(["One.", "Two."]);
  await show(page, playing());
  await expect(log).toHaveAttribute("aria-live", "off");

  await show(page, playing({ voiced: false, captions: captions.slice(0, 1) }));
  await expect(log).toHaveAttribute("aria-live", "polite");
  const first = await log.getByText("One.").elementHandle();
  await show(page, playing({ voiced: false, captions }));
  expect(await first.evaluate((caption) => caption.isConnected)).toBe(true);
  await show(page, playing({ voiced: false, captions: said(["One."]) }));
  expect(await first.evaluate((caption) => caption.isConnected)).toBe(false);
});

test("the boat moves towards the island, and shows each torn sail", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const places = [];
  for (const kept of [0, 1, 2, 3]) {
    await show(page, playing({ voyage: { ...voyage(kept, 3 - kept), goal: 3 } }));
    await expect(page.locator('[href="#torn-sail"]:visible')).toHaveCount(kept);
    await expect(page.locator("#standing")).toContainText(`Kept ${kept} of 3Sails: ${3 - kept}`);
    places.push((await page.locator(".boat").boundingBox())?.x ?? NaN);
  }
  expect(places).toEqual([...new Set(places)].sort((a, b) => a - b));
});

test("a keyboard starts the game, and its focus never rests on a new answer", async ({ page }) => {
  await show(page, HOME);
  await page.keyboard.press("Enter");
  await show(page, playing({ answers: CALLS }));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await show(page, playing());
  await expect(page.getByRole("group", { name: "Answers" })).toBeFocused();
  for (const key of ["Enter", "T", "Control+k", "Escape"]) await page.keyboard.press(key);
  expect(await sent(page)).toEqual([
    { type: "play" },
    { type: "choose", intent: "island_in_sight", slot: "" },
    { type: "press" },
    { type: "choose", intent: "discard", slot: "" },
    { type: "interrupt" },
  ]);
  await show(page, HOME);
  await expect(page.getByRole("button", { name: "Play" })).toBeFocused();
});

test("a held key or a double tap answers once", async ({ page }) => {
  await show(page, playing());
  await page.keyboard.down("k");
  await page.keyboard.down("k");
  await page.getByRole("button", { name: "Throw it back" }).dblclick();
  expect(await sent(page)).toMatchObject([{ intent: "keep" }, { intent: "discard" }]);
});

test("a tap away from the buttons interrupts, or is the switch", async ({ page }) => {
  await show(page, playing({ speaking: true }));
  await page.locator(".chart").click();
  await show(page, SCREENS.switch.view);
  await page.locator(".chart").click();
  await page.keyboard.press("Space");
  expect(await sent(page)).toEqual([{ type: "interrupt" }, { type: "press" }, { type: "press" }]);
  await expect(page.locator("[aria-current]")).toContainText("Throw it back");
});

test("with a screen reader, the microphone opens on a press", async ({ page }) => {
  await show(page, SCREENS["screen-reader"].view);
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Talk", pressed: false }).click();
  expect(await sent(page)).toEqual([{ type: "talk" }, { type: "talk" }]);
});

test("a peek lasts while a finger or a key is down, or is a glance for those who cannot hold", async ({
  page,
}) => {
  const hows = async () => (await sent(page)).map((action) => "how" in action && action.how);
  await show(page, playing(SECRET));
  await page.locator("#peek").hover();
  await page.mouse.down();
  await show(page, SCREENS.peek.view);
  await expect(page.locator("#lens")).toContainText("raft");
  await page.mouse.move(0, 0);
  await page.mouse.up();
  await expect(page.locator("#lens")).toBeHidden();
  await page.keyboard.press("Space");
  await page.keyboard.down("Enter");
  await page.keyboard.down("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.up("Enter");
  expect(await hows()).toEqual(["hold", "stop", "hold", "stop", "hold", "stop"]);

  await page.locator("#peek").dispatchEvent("click");
  await show(page, playing(SECRET, { screen_reader: true }));
  await page.locator("#peek").click();
  await page.keyboard.press("Enter");
  await page.locator("#whisper").click();
  expect(await hows()).toEqual(["glance", "glance", "glance", "whisper"]);
});

test("the rarer commands wait behind More", async ({ page }) => {
  const quit = page.getByRole("button", { name: "Quit the game" });
  await show(page, playing());
  await expect(quit).toBeHidden();
  await page.getByRole("button", { name: "More" }).click();
  await quit.click();
  expect(await sent(page)).toEqual([{ type: "choose", intent: "quit", slot: "" }]);
});

test("an update is offered only ashore", async ({ page }) => {
  const update = page.getByRole("button", { name: "Update now" });
  await show(page, { ...HOME, troubles: ["update_ready"] });
  await update.click();
  expect(await sent(page)).toEqual([{ type: "retry", trouble: "update_ready" }]);
  await show(page, { ...playing(), troubles: ["update_ready"] });
  await expect(update).toBeHidden();
});

test("names and packs stay text", async ({ page }) => {
  const text = "<b id=bold>{name} $& Zoë";
  const view = playing(
    { title: text, heard: text, voyage: { ...voyage(0, 3), holder: text }, captions: said([text]) },
    { players: [text] },
  );
  await show(page, {
    ...view,
    packs: [{ value: "ours", label: text }],
    notice: { text, failed: true },
  });
  await expect(page.getByText(text)).toHaveCount(7);
  await expect(page.locator("#bold")).toHaveCount(0);
});
