/** Screens with pictures, which are read from the game's own content. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Caption, Picture, Play, View } from "../../src/view";

export type Pictured = Partial<Play> & Pick<View, "pictures">;

const FOLDER = join(import.meta.dirname, "../../../content/pictures");

export function pictures(...things: string[]): Record<string, Picture> {
  const read = (thing: string) => readFileSync(join(FOLDER, `${thing}.svg`), "base64");
  return Object.fromEntries(
    things.map((thing) => [thing, { image: `data:image/svg+xml;base64,${read(thing)}` }]),
  );
}

export function listing(...things: string[]): Pictured {
  const entry = (shows: string, id: number): Caption => ({
    id,
    text: `A ${shows.replace("_", " ")}.`,
    kind: "speech",
    aside: false,
    secret: true,
    shows,
  });
  return { scene: "list", captions: things.map(entry), pictures: pictures(...things) };
}

export function landed(verdicts: Record<string, boolean | null>, faceDown = 0): Pictured {
  const faces = Object.entries(verdicts).map(([thing, right]) => ({
    thing,
    name: `the ${thing.replace("_", " ")}`,
    right,
  }));
  return {
    landed: [...faces, ...Array<null>(faceDown).fill(null)],
    pictures: pictures(...Object.keys(verdicts)),
  };
}
