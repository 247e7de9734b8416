import { expect } from "@playwright/test";
import { settled } from "../support/play.ts";
import {
  HOME,
  LOGBOOK,
  player,
  playing,
  said,
  SCREENS,
  SECRET,
  sent,
  show,
  voyage,
} from "./fixtures";
import { test } from "./served";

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

test("a tap away from the buttons interrupts, or is the switch", async ({ page }) => {
  await show(page, playing({ speaking: true }));
  await page.locator(".chart").click();
  await show(page, SCREENS.switch.view);
  await page.locator(".chart").click();
  await settled(page);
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
  const view = playing({
    title: text,
    heard: text,
    voyage: { ...voyage(0, 3), holder: text },
    captions: said([text]),
  });
  await show(page, {
    ...view,
    packs: [{ value: "ours", label: text }],
    logbook: { ...LOGBOOK, players: [player(text, text, 3)] },
    question: { text, yes: "Yes", no: "No" },
    notice: { text, failed: true },
  });
  await expect(page.getByText(text).and(page.locator(":not(.announcer *)"))).toHaveCount(8);
  await expect(page.locator("#bold")).toHaveCount(0);
});

test("Talk is offered, and shown as pressed, just as the game says", async ({ page }) => {
  const talk = page.getByRole("button", { name: "Talk" });
  await show(page, playing({ voiced: false, microphone: "listening", talk: "open" }));
  await expect(talk).toHaveAttribute("aria-pressed", "true");
  await show(page, playing({}, { screen_reader: true }));
  await expect(talk).toBeHidden();
});

test("the welcome says that a voyage waits, and a win gives each player's stars", async ({
  page,
}) => {
  await show(page, SCREENS.waiting.view);
  await expect(page.locator("#play")).toHaveAccessibleDescription(SCREENS.waiting.view.waiting);
  await show(page, SCREENS.won.view);
  const winners = page.locator("#standing").getByRole("listitem");
  await expect(winners).toHaveText(["Ana19", "Ben7"]);
});

test("the map of the day is offered, and then one switch is offered its result", async ({
  page,
}) => {
  await page.clock.pauseAt(Date.now() + 60_000);
  await show(page, HOME);
  await page.getByRole("button", { name: "Map of the day" }).click();
  await show(page, { ...SCREENS.won.view, settings: { switch: true } });
  const share = page.getByRole("button", { name: "Share" });
  await expect(share).toHaveAccessibleDescription(SCREENS.won.view.result.text);
  await expect(share).toBeInViewport();
  expect(await sent(page)).toEqual([
    { type: "play", daily: true },
    { type: "offer", text: "Share" },
  ]);
});

test("the page stays true when the browser translates it", async ({ page }) => {
  await show(page, playing({ voyage: voyage(0, 3) }));
  // Chrome puts an element of its own in the place of each text.
  await page.evaluate(() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    for (const text of texts) {
      text.replaceWith(Object.assign(document.createElement("span"), { textContent: text.data }));
    }
  });
  await show(page, playing({ voyage: voyage(1, 2), microphone: "hearing", title: "The Cloud" }));
  for (const text of ["Kept 1 of 5", "Sails: 2", "I hear you", "The Cloud"]) {
    await expect(page.getByText(text)).toBeVisible();
  }
  await expect(page.getByText("Kept 0 of 5")).toHaveCount(0);
});
