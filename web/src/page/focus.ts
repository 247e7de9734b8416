/** Keeps the focus somewhere useful as buttons come and go. */

import type { View } from "../view";
import type { Read } from "./dom";

/** Call what it returns after each render. `home` finds where a lost focus should go. */
export function focusKeeper(root: HTMLElement, home: Read<HTMLElement>): Read<void> {
  let view: View | undefined;
  const goHome = (): void => {
    if (view) home(view).focus({ preventScroll: true });
  };
  // Left on the button that opened a sheet, one switch could only ever open and close it.
  const afterASheet = (): void => {
    if (view?.settings.switch) goHome();
  };
  root.addEventListener("close", afterASheet, { capture: true });

  return (latest) => {
    view = latest;
    const focused = document.activeElement;
    if (focused === document.body || !focused?.getClientRects().length) goHome();
  };
}
