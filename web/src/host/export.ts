/** Hands a file to the family. */

import type { Bytes, Offered } from "../bridge";
import { IOS_HOME_SCREEN } from "../platform";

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
