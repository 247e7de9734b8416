/** What can be seen without scrolling. */

import type { Page } from "@playwright/test";

/** Of the reply's first line and the first few answers, those that something else is in place of. */
export function outOfView(page: Page, most: number): Promise<string[]> {
  return page.evaluate((most) => {
    const all = (selector: string) => [...document.querySelectorAll(selector)];
    const isSeen = (it: Element, y: number) =>
      document.elementsFromPoint(it.getBoundingClientRect().x + it.clientWidth / 2, y).includes(it);
    const lines = all("#captions > :first-child").filter(
      (it) => !isSeen(it, it.getBoundingClientRect().top + 12),
    );
    const answers = all("#answers button, #play:not([hidden])")
      .slice(0, most)
      .filter((it) => !isSeen(it, it.getBoundingClientRect().bottom - 4));
    return [...lines, ...answers].map((it) => it.textContent);
  }, most);
}
