/**
 * Each test gets a server of its own, and a `page` that is signed in as its admin. It fails if the browser logs an
 * error or a warning.
 *
 *     test.use({ serverOptions: { demo: true } });
 *     test("…", async ({ page, api, signInAs }) => { await open(page, "/jobs"); … });
 */

import { type APIRequestContext, type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { Api } from "./api";
import { Originals, Server, type ServerOptions } from "./server";

export { Api } from "./api";
export { hydrated, inspect, open } from "./pages";
export { expect };

export type Role = "admin" | "live_ops" | "product" | "support" | "viewer";

export const admin = { name: "Test Admin", email: "admin@example.com", password: "a long enough password" } as const;

interface Fixtures {
  serverOptions: ServerOptions;
  /** False leaves the server without staff, and the browser signed out. */
  signedIn: boolean;
  /** The zone that the first admin chooses. */
  installationZone: string;
  server: Server;
  api: Api;
  /** What the browser has logged. A test that causes an error on purpose takes it out. */
  browserErrors: string[];
  /** Invites a member of this role, and gives a page in a browser of their own. */
  signInAs: (role: Role, name?: string) => Promise<Page>;
}

export const test = base.extend<Fixtures, { originals: Originals }>({
  originals: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const originals = new Originals();
      await use(originals);
      await originals.remove();
    },
    { scope: "worker" },
  ],

  serverOptions: [{}, { option: true }],
  signedIn: [true, { option: true }],
  installationZone: ["UTC", { option: true }],

  server: async ({ serverOptions, originals }, use, info) => {
    const server = new Server(serverOptions);
    try {
      server.copyFrom(await originals.get(serverOptions.demo ?? false));
      await server.start();
      await use(server);
    } finally {
      await server.remove();
    }
    if (info.status !== info.expectedStatus) {
      await info.attach("server log", { body: server.log });
    }
    expect(server.log).not.toContain("panicked");
  },

  baseURL: ({ server }, use) => use(server.url),

  api: ({ server }, use) => use(new Api(server.url, server.key)),

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  browserErrors: async ({}, use) => {
    const errors: string[] = [];
    await use(errors);
    expect(errors, "the browser logged errors").toEqual([]);
  },

  context: async ({ context, server, signedIn, installationZone, browserErrors }, use) => {
    watch(context, browserErrors);
    if (signedIn) {
      const token = new URL(server.setupLink).searchParams.get("token") ?? "";
      await call(context.request, "join", { ...admin, token, time_zone: installationZone });
    }
    await use(context);
  },

  signInAs: async ({ browser, context, browserErrors }, use) => {
    const opened: BrowserContext[] = [];
    await use(async (role, name = `Test ${role}`) => {
      const { token } = await call<{ token: string }>(context.request, "staff/invite", { role });
      const own = await browser.newContext();
      watch(own, browserErrors);
      const email = `${role}${opened.push(own)}@example.com`;
      await call(own.request, "join", { token, name, email, password: admin.password });
      return own.newPage();
    });
    await Promise.all(opened.map((own) => own.close()));
  },
});

/** Calls one of the console's server functions, with a browser's cookies. */
export async function call<T>(request: APIRequestContext, name: string, form: Record<string, string>): Promise<T> {
  const response = await request.post(`/console/${name}`, { form });
  expect(response.status(), await response.text()).toBe(200);
  return response.json();
}

function watch(context: BrowserContext, errors: string[]): void {
  context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
  context.on("console", (message) => {
    // Chromium logs every refusal, which is how the server answers a mistake in a form.
    const isRefusal = /status of 4\d\d/.test(message.text()) && !message.location().url.includes("/assets/");
    if (["error", "warning"].includes(message.type()) && !isRefusal) {
      errors.push(message.text());
    }
  });
}
