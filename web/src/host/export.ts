/** Hands a file or a line to the family. */

import type { Bytes, Offered } from "../bridge";
import { IOS_HOME_SCREEN } from "../platform";
import type { View } from "../view";

export async function offerFile(name: string, content: Bytes): Promise<Offered> {
  const file = new File([content], name, { type: "application/zip" });
  if (IOS_HOME_SCREEN) {
    // There a link saves nothing, or opens a preview with no way back.
    return navigator.share({ files: [file] }).then(
      () => "shared",
      () => "unsaved",
    );
  }
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  return "downloaded";
}

/** One switch cannot work the system's share sheet, so it gets the clipboard. */
export async function shareLine(
  text: string,
  bySwitch: boolean,
): Promise<NonNullable<View["result"]>["state"]> {
  const url = location.origin + location.pathname;
  try {
    if ("share" in navigator && !bySwitch)
      return await navigator.share({ text, url }).then(() => "ready");
    await navigator.clipboard.writeText(`${text} ${url}`);
    return "copied";
  } catch (error) {
    return error instanceof Error && error.name === "AbortError" ? "ready" : "uncopied";
  }
}
