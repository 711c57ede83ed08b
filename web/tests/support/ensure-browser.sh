#!/bin/sh
# Finds a Chromium for the browser tests, installs one, or says how to.
cd "$(dirname "$0")/../.." || exit 1
found() {
  node --input-type=module -e 'import { findChromium } from "./tests/support/browser.mjs"; process.exit(findChromium() ? 0 : 1)'
}
found && exit 0
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium-headless-shell
else
  npx playwright install chromium
fi
found && exit 0
cat >&2 <<'END'
The browser tests need Chromium or Chrome, and none could be installed. Do one of these:
  sudo apt-get install chromium        (Debian)
  brew install --cask google-chrome    (macOS)
  CHROMIUM=/path/to/chrome make test
END
exit 1
