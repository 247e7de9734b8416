import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator } from "@playwright/test";
import type { Play } from "../../src/view";
import { choice, playing, SCREENS, show } from "./fixtures";
import { landed, listing, pictures } from "./pictured";
import { test } from "./served";

const STORIES = readFileSync(join(import.meta.dirname, "../../../content/en/stories.toml"), "utf8");

/** Fails on an image that the browser cannot draw. */
function drawn(within: Locator): Promise<{ image: string }[]> {
  return within
    .locator("img.picture")
    .evaluateAll((images: HTMLImageElement[]) =>
      Promise.all(images.map((image) => image.decode().then(() => ({ image: image.src })))),
    );
}

function only(...things: string[]) {
  return Object.values(pictures(...things));
}

test("a picture of the list lasts as long as its words", async ({ page }) => {
  const main = page.getByRole("main");
  const list = listing("parrot", "cave", "owl");
  await show(page, playing(list));
  expect(await drawn(main)).toEqual(only("owl"));
  for (const over of [{ paused: true }, { captions: [] }] satisfies Partial<Play>[]) {
    await show(page, playing({ ...list, ...over }));
    expect(await drawn(main)).toEqual([]);
  }
  await show(page, playing({ ...list, voiced: false }));
  expect(await drawn(main)).toEqual(only("parrot", "cave", "owl"));
  expect(await drawn(page.getByText("A cave.").first())).toEqual(only("cave"));
});

test("a pack's picture or emoji is never markup", async ({ page }) => {
  const emoji = "<b>🚜</b>";
  await show(page, playing({ picture: "tractor", pictures: { tractor: { emoji } } }));
  await expect(page.locator("#spyglass")).toHaveText(emoji);

  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><style>body { display: none }</style><circle id="wheel" r="9"/></svg>`;
  const image = `data:image/svg+xml;base64,${btoa(svg)}`;
  await show(page, playing({ picture: "tractor", pictures: { tractor: { image } } }));
  expect(await drawn(page.locator("#spyglass"))).toEqual([{ image }]);
  await expect(page.locator("#spyglass img")).toBeVisible();
  await expect(page.locator("#wheel")).toHaveCount(0);
});

test("a card turns, then gets its verdict, and after a loss the wrong one is named", async ({
  page,
}) => {
  const cards = page.getByRole("list", { name: "What you kept" });
  await show(page, SCREENS.reveal.view);
  expect(await drawn(cards)).toEqual(only("volcano", "raft"));
  await expect(cards.locator(".back")).toHaveCount(3);
  await expect(cards.getByRole("img")).toHaveAccessibleName("On the map");

  await show(page, SCREENS.lost.view);
  const wrong = cards.getByRole("listitem").filter({ has: page.getByAltText("Not on the map") });
  await expect(wrong.getByText("The frog")).toBeInViewport({ ratio: 1 });
  await expect(cards.getByAltText("On the map", { exact: true })).toHaveCount(4);

  await show(page, playing({ ...landed({ raft: true }), scene: "landing", pictures: {} }));
  await expect(cards.getByText("The raft")).toBeInViewport();
});

test("a win and a new rank are celebrated, in stillness for those who ask", async ({ page }) => {
  const falling = () =>
    page.locator("#confetti").evaluate((it) => it.getAnimations({ subtree: true }).length);
  await show(page, SCREENS.lost.view);
  expect(await falling()).toBe(0);
  await show(page, SCREENS.won.view);
  expect(await falling()).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(falling).toBe(0);
  await expect(page.locator("#confetti i").first()).not.toBeInViewport();
  await expect(page.locator("#medal")).toHaveText("New rank! Navigator Ana");
});

test("each answer of the set-up has a picture of its own, unless they are off", async ({
  page,
}) => {
  const slots = {
    players: ["1", "2", "3", "4", "5", "6", "7", "8"],
    level: ["easy", "normal", "expert"],
    story: STORIES.match(/(?<=^\[)\w+(?=\]$)/gm) ?? [],
    theme: ["coral", "cinnamon", "moonlight"],
  };
  const answers = [
    ...["yes", "no", "surprise", "list_stories", "just_play"].map((it) => choice(it, it)),
    ...Object.entries(slots).flatMap(([intent, all]) =>
      all.map((it) => choice(intent, it, "", it)),
    ),
  ];
  expect(slots.story).toContain("octopus");
  await show(page, playing({ answers }));
  const images = (await drawn(page.locator("#answers"))).map(({ image }) => image);
  expect(new Set(images).size).toBe(answers.length);
  await show(page, playing({ answers }, { pictures: false }));
  expect(await drawn(page.locator("#answers"))).toEqual([]);
});
