/** Adding the game to the home screen. */

import type { View } from "../view";

export class Installer {
  #prompt: BeforeInstallPromptEvent | null = null;

  constructor(private readonly changed: (way: View["install"]) => void) {
    addEventListener("appinstalled", () => changed(null));
    addEventListener("beforeinstallprompt", (event) => {
      event.preventDefault();
      this.#prompt = event;
      changed("prompt");
    });
  }

  prompt(): void {
    void this.#prompt?.prompt().finally(() => this.changed(wayToInstall()));
  }
}

export function wayToInstall(): View["install"] {
  if (navigator.standalone || matchMedia("(display-mode: standalone)").matches) return null;
  return navigator.standalone === false ? "share" : "menu";
}
