import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

// The headless shell opens a page sooner than a whole browser does.
const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const onPath = (programs) =>
  (process.env.PATH ?? "").split(delimiter).flatMap((folder) => programs.map((name) => join(folder, name)));

export function findFirefox() {
  return [process.env.FIREFOX, ...onPath(["firefox-esr", "firefox"])].find((path) => path && existsSync(path));
}

/** The browser to test in: $CHROMIUM, one on the PATH, Chrome on a Mac, or Playwright's own. */
export function findChromium() {
  const mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  return [process.env.CHROMIUM, ...onPath(names), mac, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

export const launchOptions = {
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};
