/** What came of a setting, a pack or an import. It moves into the settings while they are open. */

import { element } from "./dom";

export function notice(settings: HTMLDialogElement): HTMLElement {
  const text = element(
    "p",
    {
      id: "notice",
      tabindex: 0, // A pack's errors may need scrolling.
      hidden: (view) => !view.notice,
      "data-failed": (view) => view.notice?.failed ?? false,
    },
    (view) => view.notice?.text ?? "",
  );
  const place = element("div", { class: "notice-place" }, text);
  new MutationObserver(() => {
    (settings.open ? settings : place).append(text);
  }).observe(settings, { attributeFilter: ["open"] });
  return place;
}
