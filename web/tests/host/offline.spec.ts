/** Getting the game, and keeping it, on a connection and a phone that cannot be trusted. */

import { expect } from "@playwright/test";
import { test } from "../support/fixtures.ts";
import * as play from "../support/play.ts";
import { Site } from "../support/site.ts";

test("from a host with few content types, a cut download goes on, and an update waits", async ({
  site,
  phone,
}) => {
  await phone.start();
  site.types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
  const cutting = (file: string) => (name: string, content: Buffer) =>
    name.endsWith(file) ? null : content;
  site.tamper = cutting("game.bin");
  const page = await phone.open(`${site.url}?seed=1`);
  const cut = play.trouble(page, "download_cut");

  await test.step("with no game yet, Play tries again and does not wait for ever", async () => {
    await expect(cut).toBeVisible();
    await play.press(page, "Play");
    await expect(page.locator("#play")).toBeVisible();
    await expect(cut).toBeVisible();
    expect(site.asked.filter((name) => name.endsWith("game.bin")).length).toBeGreaterThan(1);
  });

  await test.step("it also tries again by itself, and the game does not need its hearing", async () => {
    site.tamper = cutting("encoder.weights");
    await expect.poll(() => site.asked.join()).toContain("encoder.weights");
    await expect(cut).toBeVisible();
  });
  await play.press(page, "Play");
  await play.answer(page, "ready").waitFor();
  const game = await play.sailByButtons(page, "call");

  await test.step("the page and its workers can reach no other host", async () => {
    const other = await new Site().start();
    const reach = (url: string) => fetch(url, { mode: "no-cors" }).then(Boolean, () => false);
    const workers = page.workers().map((worker) => worker.evaluate(reach, other.url));
    const reached = [page.evaluate(reach, other.url), ...workers];
    expect(await Promise.all(reached)).toEqual([false, false]);
    other.stop();
    phone.expected.push(new RegExp(other.url));
  });

  await test.step("a login page is not taken for the file", async () => {
    site.tamper = (name, content) => (name.endsWith("encoder.weights") ? "<html>" : content);
    site.sent.clear();
    await cut.getByRole("button").first().click();
    await expect.poll(() => [...site.sent.values()]).toContain("<html>".length);
    await expect(cut).toBeVisible();
    site.tamper = (_, content) => content;
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await play.storedOffline(page);
    await expect(cut).toHaveCount(0);
    expect([...site.sent.keys()].join()).not.toContain("decoder.weights");
  });

  const look = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing?.state === "installing") await new Promise((go) => setTimeout(go, 50));
      return installing?.state;
    });
  const release = (whole: boolean) => (name: string, content: Buffer) => {
    if (name === "service.js") return String(content).replace(/"revision":"/g, `$&${whole}`);
    if (name === "index.html") return String(content).replace("<html", "<html data-new");
    return whole || name !== "icon.svg" ? content : null;
  };

  await test.step("half an update is never let in", async () => {
    site.tamper = release(false);
    expect(await look()).toBe("redundant");
    await expect(play.trouble(page, "update_ready")).toHaveCount(0);
  });

  await test.step("a whole one waits until it is asked for, and keeps the saves", async () => {
    site.tamper = release(true);
    expect(await look()).toBe("installed");
    await expect(play.trouble(page, "update_ready")).toBeVisible();
    await expect(page.getByRole("button", { name: "Update now" })).toHaveCount(0);
    await page.reload();
    await expect(page.locator("html[data-new]")).toHaveCount(0);
    site.stop();
    await play.press(page, "Update now");
    await expect(page.locator("html[data-new]")).toHaveCount(1);
    await play.press(page, "Play");
    await play.choose(page, "yes");
    await expect(play.answer(page, "under_attack")).toBeVisible();
    expect(await play.savedGame(page)).toEqual(game);
  });
});

test("a full phone, plain HTTP and an old browser are each told", async ({ site, phone }) => {
  await phone.start();
  const page = await phone.open("about:blank");
  const debug = await phone.context.newCDPSession(page);
  const { origin } = new URL(site.url);
  await debug.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });

  for (const [name, url] of [
    ["storage_full", site.url],
    ["plain_http", site.url.replace("127.0.0.1", "plain.test")],
  ] as const) {
    await page.goto(`${url}?seed=1`);
    await play.press(page, "Play");
    await play.choose(page, "ready");
    await expect(page.locator("body")).toHaveAttribute("data-scene", "list");
    await expect(play.trouble(page, name)).toBeVisible();
    await expect(play.trouble(page, "download_cut")).toHaveCount(0);
  }

  await page.addInitScript("delete globalThis.WebAssembly");
  await page.goto(site.url);
  await expect(play.trouble(page, "old_browser")).toBeVisible();
});
