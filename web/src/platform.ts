/** What this browser is, and what it can do. */

// The smallest module that uses a vector instruction, which the models' runtime needs.
const VECTORS = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

/** An iPhone or an iPad, in any browser. A Mac has `standalone` too, but no touch screen. */
export const IOS = navigator.standalone !== undefined && navigator.maxTouchPoints > 1;

/** There the game has no browser round it: no downloads, and no settings for the site. */
export const IOS_HOME_SCREEN = IOS && navigator.standalone === true;

export function isIosBefore(major: number, minor: number): boolean {
  const [, ...version] = /(?: OS |Version\/)(\d+)[._](\d+)/.exec(navigator.userAgent) ?? [];
  const [itsMajor = Infinity, itsMinor = 0] = version.map(Number);
  return IOS && (itsMajor < major || (itsMajor === major && itsMinor < minor));
}

/** Older phones take the attribute, and so pass any test for it, but cannot pick a folder. */
export function picksFolders(): boolean {
  const [, browser, version] = /Android.*(Chrome|Firefox)\/(\d+)/.exec(navigator.userAgent) ?? [];
  return !(isIosBefore(18, 4) || Number(version) < (browser === "Chrome" ? 132 : 142));
}

export function isTooOld(): boolean {
  const vectors = Uint8Array.from(atob(VECTORS), (letter) => letter.charCodeAt(0));
  const needed = ["WebAssembly", "Worker", "AudioContext", "DecompressionStream"];
  const present = needed.every((name) => name in window);
  return !present || !WebAssembly.validate(vectors) || (isSecureContext && !("locks" in navigator));
}
