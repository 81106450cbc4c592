import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  ...tests,
  testDir: ".",
  projects: undefined,
  use: { ...tests.use, viewport: { width: 1280, height: 760 }, reducedMotion: "reduce" },
});
