/** Only one tab may play, since they share the saves. */

import { wait } from "../time";

const LOCK = "isla-voice";
const RELEASING = 500; // Milliseconds for which a page that was just reloaded may keep its lock.

/** Whether this tab may play. */
export async function claimTab(stolen: () => void): Promise<boolean> {
  if (!isSecureContext || (await hold(stolen))) return true;
  await wait(RELEASING);
  return hold(stolen);
}

/** Stop the other tab, and start again in this one. */
export async function takeOverTab(): Promise<void> {
  await navigator.locks.request(LOCK, { steal: true }, () => undefined);
  location.reload();
}

function hold(stolen: () => void): Promise<boolean> {
  return new Promise((answer) => {
    const forever = (lock: Lock | null) => {
      answer(lock !== null);
      return lock && new Promise(() => undefined);
    };
    navigator.locks.request(LOCK, { ifAvailable: true }, forever).catch((error: unknown) => {
      if (error instanceof DOMException && error.name === "AbortError") stolen();
      answer(true); // A browser that lets no site store anything has no saves to fight over.
    });
  });
}
