import { defineConfig } from "@playwright/test";
import { launchOptions, phone } from "./chromium.js";

export default defineConfig({
  testDir: "browser",
  globalSetup: "./server.js",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: process.env.CI ? 2 : 1,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    ...phone,
    baseURL: process.env.HACKPACK_URL,
    launchOptions,
    actionTimeout: 10_000,
    screenshot: "only-on-failure",
    // The offline tests switch it on; elsewhere it would only copy the site once per test.
    serviceWorkers: "block",
  },
});
