import { test as base, expect } from "@playwright/test";
import { Phone } from "./phone.ts";
import { Room } from "./room.ts";
import { Site } from "./site.ts";

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from its pattern. */
export const test = base.extend<{ site: Site; room: Room; phone: Phone }>({
  site: async ({}, use) => {
    const site = await new Site().start();
    await use(site);
    site.stop();
  },
  room: async ({}, use) => {
    const room = new Room();
    try {
      await use(await room.start());
    } finally {
      room.stop();
    }
  },
  phone: async ({}, use) => {
    const phone = new Phone();
    await use(phone);
    if (test.info().status !== "passed") console.error(await phone.screens());
    await phone.stop();
    const errors = phone.errors.filter((error) => !phone.expected.some((it) => it.test(error)));
    expect([...new Set(errors)]).toEqual([]);
  },
});
