/** Screens with pictures, which are read from the game's own content. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Caption, Picture, Play } from "../../src/view";

const FOLDER = join(import.meta.dirname, "../../../content/pictures");

export function pictures(...things: string[]): Record<string, Picture> {
  const read = (thing: string) => readFileSync(join(FOLDER, `${thing}.svg`), "base64");
  return Object.fromEntries(
    things.map((thing) => [thing, { image: `data:image/svg+xml;base64,${read(thing)}` }]),
  );
}

export function listing(...things: string[]): Partial<Play> {
  const entry = (shows: string, id: number): Caption => ({
    id,
    text: `A ${shows.replace("_", " ")}.`,
    kind: "speech",
    secret: true,
    shows,
  });
  return { scene: "list", captions: things.map(entry), pictures: pictures(...things) };
}

export function landed(verdicts: Record<string, boolean | null>): Partial<Play> {
  return {
    landed: Object.entries(verdicts).map(([thing, right]) => ({
      thing,
      name: `the ${thing.replace("_", " ")}`,
      right,
    })),
    pictures: pictures(...Object.keys(verdicts)),
  };
}
