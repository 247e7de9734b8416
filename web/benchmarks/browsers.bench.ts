/**
 * Wins a voyage by buttons in a browser that Playwright cannot drive, such as a stock Firefox.
 * BROWSER is the command that opens an address. A script added to the page does the pressing.
 */

import { spawn } from "node:child_process";
import { expect } from "@playwright/test";
import { test } from "../tests/support/fixtures.ts";
import { gameIn, rightMove, SEED, type Game } from "../tests/support/play.ts";
import { storedFiles } from "../tests/support/store.ts";

async function sail(read: () => Promise<Game>, choose: typeof rightMove): Promise<void> {
  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  const report = (news: string) => fetch(`report/${encodeURIComponent(news)}`);
  const until = async (condition: () => unknown) => {
    while (!condition()) {
      const fatal = find("[data-trouble=crashed], [data-trouble=old_browser]");
      if (fatal) throw new Error(await report(fatal.innerText).then(String));
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  };
  await until(() => find("#download[data-part=done]"));
  find("#play")?.click();
  await until(() => find("#answers button"));
  for (let game = await read(); game.phase !== "over"; game = await read()) {
    const button = `#answers [data-intent=${choose(game)}]`;
    await until(() => find(button));
    const before = find("#captions")?.textContent;
    find(button)?.click();
    await until(() => find("#captions")?.textContent !== before);
  }
  await until(() => document.body.dataset.scene !== "landing");
  await report(`${document.body.dataset.scene ?? ""} in ${navigator.userAgent}`);
}

test("a voyage by buttons in another browser", async ({ site, room }) => {
  const [command, ...words] = process.env.BROWSER?.split(" ") ?? [];
  if (!command) throw new Error('Set BROWSER to a command, such as "firefox --headless".');
  const read = `() => (${String(storedFiles)})().then(${String(gameIn)})`;
  const script = `${String(sail)}; sail(${read}, ${String(rightMove)});`;
  site.added.set("sail.js", script);
  site.tamper = (name, content) =>
    name === "index.html" ? `${String(content)}<script src="sail.js"></script>` : content;
  const env = { ...room.environment, HOME: room.folder };
  const { pid = NaN } = spawn(command, [...words, `${site.url}?seed=${SEED}`], {
    env,
    stdio: "inherit",
    detached: true,
  });
  try {
    const report = () => site.asked.find((name) => name.startsWith("report/"));
    await expect.poll(report, { timeout: 600_000 }).toBeDefined();
    console.log(decodeURIComponent(report() ?? ""));
    expect(report()).toMatch(/^report\/won/);
  } finally {
    process.kill(-pid);
  }
});
