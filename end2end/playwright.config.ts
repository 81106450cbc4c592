import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** The system's Chromium. Without one, Playwright uses the one that it downloaded. */
const chromium: string | undefined = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, name)))
  .find((path) => existsSync(path));

export default defineConfig({
  testDir: "tests",
  projects: [
    { name: "console", testMatch: "*.spec.ts" },
    { name: "after all", testMatch: "*.last.ts", dependencies: ["console"] },
  ],
  workers: 1,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    launchOptions: { executablePath: chromium },
    viewport: { width: 1360, height: 850 },
    locale: "en-US",
    timezoneId: "UTC",
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
  },
});
