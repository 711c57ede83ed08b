import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/browser.mjs";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 2,
  reporter: "list",
  use: { launchOptions, viewport: { width: 1440, height: 900 }, serviceWorkers: "block", actionTimeout: 30_000 },
});
