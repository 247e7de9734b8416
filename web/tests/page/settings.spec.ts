import { expect } from "@playwright/test";
import { settled } from "../support/play.ts";
import { isApple } from "../support/quirks.ts";
import { HOUSEHOLD, LOGBOOK, playing, QUESTION, SCREENS, sent, show, showScreen } from "./fixtures";
import { test } from "./served";

test.beforeEach(async ({ page }) => {
  await show(page, playing());
  await page.getByRole("button", { name: "Settings" }).click();
  expect(await sent(page)).toEqual([{ type: "cover", covered: true }]);
});

test("each kind of field sends its setting, and nothing else", async ({ page }) => {
  await page.getByRole("radio", { name: "Ask us" }).check();
  await page.getByRole("switch", { name: "Car mode" }).check();
  await page.getByRole("slider", { name: "Speed" }).press("ArrowRight");
  await page.getByRole("combobox", { name: "Language" }).selectOption("Français");
  const changes = [{ level: null }, { profile: "car" }, { speed: 1.1 }, { language: "fr" }];
  expect(await sent(page)).toEqual(changes.map((settings) => ({ type: "set", settings })));
});

test("a change stands until the game has answered, and a refused one is taken back", async ({
  page,
}) => {
  const view = { ...playing(), logbook: LOGBOOK };
  const expert = page.getByRole("radio", { name: "Expert" });
  const ana = page.getByRole("switch", { name: "Ana is aboard" });
  const ben = page.getByRole("textbox", { name: "Ben's name" }).first();
  await show(page, { ...view, notice: { text: "Older news.", failed: false } });
  await expert.check();
  await ben.fill("Benji");
  await ana.uncheck();
  await show(page, { ...view, changing: true });
  await expect(expert).toBeChecked();
  await expect(ana).not.toBeChecked();
  await expect(ben).toHaveValue("Benji");

  await show(page, { ...view, notice: { text: "Not at sea.", failed: true } });
  await expect(page.locator("#notice")).toHaveText("Not at sea.");
  await expect(page.getByRole("radio", { name: "Normal" })).toBeChecked();
  await expect(ana).toBeChecked();
  await expect(ben).toHaveValue("Ben");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("main").locator("#notice")).toBeVisible();
});

test("a chosen zip goes to the game", async ({ page }) => {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Add a zip" }).click();
  await (
    await chooser
  ).setFiles({ name: "ours.zip", mimeType: "application/zip", buffer: Buffer.of(1) });
  const names = await page.evaluate(() =>
    window.sent
      .flatMap((action) => (action.type === "add_pack" ? action.files : []))
      .map(({ name }) => name),
  );
  expect(names).toEqual(["ours.zip"]);
});

test("the chart is covered until the last sheet closes, and the focus comes back", async ({
  page,
}) => {
  await page.getByRole("button", { name: "Sound check" }).click();
  await page.getByRole("button", { name: "Start the check" }).click();
  expect(await sent(page)).toEqual([{ type: "cover", covered: true }, { type: "check" }]);
  for (const covered of [true, false]) {
    await page.keyboard.press("Escape");
    await expect.poll(() => sent(page)).toEqual([{ type: "cover", covered }]);
  }
  await expect(page.getByRole("button", { name: "Settings" })).toBeFocused();
});

test("once one switch is chosen, closing the settings hands it the game", async ({ page }) => {
  await show(page, playing({}, { switch: true }));
  await page.getByRole("button", { name: "Close" }).click();
  await expect(page.getByRole("toolbar")).toBeFocused();
});

test("players are added, put aboard and renamed, each by id, and typing makes no move", async ({
  page,
}) => {
  await show(page, { ...playing(), logbook: LOGBOOK });
  await page.getByRole("textbox", { name: "New player" }).pressSequentially(" Kit, Tom\n");
  await settled(page);
  await page.getByRole("textbox", { name: "Ana's name" }).fill(" ");
  await page.getByRole("textbox", { name: "Ben's name" }).first().fill("Benji ");
  const aboard = page.getByRole("switch", { name: "Ben is aboard" });
  await aboard.last().press("Space");
  expect(await sent(page)).toEqual([
    { type: "add_player", name: "Kit" },
    { type: "add_player", name: "Tom" },
    { type: "rename_player", player: "b", name: "Benji" },
    { type: "board", player: "c", aboard: true },
  ]);
  await expect(page.getByRole("textbox", { name: "Ana's name" })).toHaveValue("Ana");

  const players = LOGBOOK.players.map((it) => ({ ...it, aboard: true })).reverse();
  await show(page, { ...playing(), logbook: { ...LOGBOOK, players } });
  await expect(aboard.first()).toBeFocused();
  await expect(aboard.first()).toHaveAccessibleDescription("Stars: 0");
});

test("a removal is asked about, and only its own button says yes", async ({ page }) => {
  const remove = page.getByRole("button", { name: "Remove Ben" }).first();
  const question = page.getByRole("alertdialog", { name: QUESTION.text });
  for (const [keys, yes] of [
    [["Enter"], false],
    [["Escape"], false],
    [["Tab", "Enter"], true],
  ] as const) {
    await show(page, HOUSEHOLD);
    await remove.click();
    await show(page, { ...HOUSEHOLD, question: QUESTION });
    await expect(question).toBeVisible();
    await settled(page);
    for (const key of keys) await page.keyboard.press(key);
    expect(await sent(page)).toEqual([
      { type: "remove_player", player: "b" },
      { type: "answer", yes },
    ]);
  }
  await show(page, { ...HOUSEHOLD, logbook: { ...LOGBOOK, players: LOGBOOK.players.slice(0, 1) } });
  await expect(question).toBeHidden();
  await expect(page.locator(".players")).toBeFocused();
});

for (const [phone, offered] of [
  ["iPhone; CPU iPhone OS 18_3_2 like Mac OS X) Version/18.3", false],
  ["iPhone; CPU iPhone OS 18_4 like Mac OS X) Version/18.4", true],
  ["Linux; Android 10; K) Chrome/131.0.0.0", false],
  ["Linux; Android 10; K) Chrome/132.0.0.0", true],
] as const) {
  test.describe(phone, () => {
    test.use({ userAgent: `Mozilla/5.0 (${phone} Mobile` });
    test(`a folder can${offered ? "" : "not"} be added`, async ({ page }) => {
      if (phone.startsWith("iPhone")) await page.addInitScript(isApple, false);
      await page.reload();
      await showScreen(page, SCREENS.settings);
      await expect(page.getByRole("button", { name: "Add a folder" })).toHaveCount(Number(offered));
    });
  });
}
