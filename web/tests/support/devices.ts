/** Phones by name. Each is Chromium, with that phone's quirks. */

import * as quirks from "./quirks.ts";
import { operatingSystem } from "./system.ts";

export interface Device {
  userAgent?: string;
  /** Scripts that run before the page's own, and before each worker's. */
  page: string[];
  workers: string[];
}

export function script<Given extends unknown[]>(
  quirk: (...given: Given) => void,
  ...given: Given
): string {
  return `(${String(quirk)})(...${JSON.stringify(given)});`;
}

const APPLE_VOICES = [
  { name: "Bubbles", lang: "en-US", voiceURI: "com.apple.speech.synthesis.voice.Bubbles" },
  { name: "Daniel", lang: "en-GB", voiceURI: "com.apple.voice.compact.en-GB.Daniel" },
];
const WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)";

function safari(standalone: boolean): string[] {
  return [
    script(operatingSystem, APPLE_VOICES),
    script(quirks.isApple, standalone),
    script(quirks.speaksOnlyAfterATap),
    script(quirks.reachesTopSpeedAtTwo),
    script(quirks.callsLeaveTheAudioSuspended),
    script(quirks.silentSwitchIsOn),
    script(quirks.prefersTheCarsMicrophone),
  ];
}

/** Safari on iOS 27.0, which still says 18.6. */
export const IPHONE: Device = {
  userAgent: `Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) ${WEBKIT} Version/27.0 Mobile/15E148 Safari/604.1`,
  page: [...safari(false), script(quirks.voiceTakesTheAudio, false)],
  workers: [script(quirks.dropsItsDatabase)],
};

/** iOS 18.3, with the small memory of 17. */
export const IPHONE_HOME_SCREEN: Device = {
  userAgent: `Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) ${WEBKIT} Mobile/15E148`,
  page: [
    ...safari(true),
    script(quirks.cancelTakesTheNextLine),
    script(quirks.savesFilesOnlyBySharing),
  ],
  workers: [
    script(quirks.dropsItsDatabase),
    script(quirks.crashesOnWasmGc),
    script(quirks.refusesLargeSharedMemory),
  ],
};

/** Its home screen, on iPadOS 18.3. */
export const IPAD: Device = {
  userAgent: `Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) ${WEBKIT} Version/18.3 Safari/605.1.15`,
  page: IPHONE_HOME_SCREEN.page,
  workers: [...IPHONE_HOME_SCREEN.workers, script(quirks.isMacIntel)],
};

export const ANDROID_CHROME: Device = {
  userAgent:
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Mobile Safari/537.36",
  page: [
    script(operatingSystem, [
      { name: "English United Kingdom", lang: "en_GB" },
      { name: "English United States", lang: "en_US" },
    ]),
    script(quirks.listsAVoiceThatIsMissing, "English United Kingdom"),
    script(quirks.callsCoverThePage, "interrupted"),
  ],
  workers: [],
};

export const ANDROID_FIREFOX: Device = {
  userAgent: "Mozilla/5.0 (Android 15; Mobile; rv:153.0) Gecko/153.0 Firefox/153.0",
  page: [
    script(operatingSystem, [{ name: "English (United States,f000)", lang: "eng-US-f000" }]),
    script(quirks.listsVoicesLateAndSilently),
    script(quirks.callsCoverThePage, "end"),
  ],
  workers: [],
};
