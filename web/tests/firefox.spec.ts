import { type KeyInput, launch } from "puppeteer-core";
import { fleet } from "./support/appset";
import { findFirefox } from "./support/browser.mjs";
import { expect, test } from "./support/playground";

const flatList = "- clusters:\n    flatList: true\n    selector: {matchLabels: {env: prod}}\n";

// Puppeteer drives a stock Firefox over WebDriver BiDi. Playwright needs a build of its own.
test("in Firefox: paste, edit, undo, reload, share, the chain and every tool", async ({ site }) => {
  const executablePath = findFirefox();
  test.skip(!executablePath, "needs Firefox: apt-get install firefox-esr");
  test.slow();
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 1440, height: 900 } });
  try {
    const page = await browser.newPage();
    const thrown: unknown[] = [];
    page.on("pageerror", (error) => thrown.push(error));
    const textOf = (selector: string) => page.$$eval(selector, (all) => all.map((each) => each.textContent).join("\n"));
    const sees = (selector: string, text: string) => expect.poll(() => textOf(selector)).toContain(text);
    const click = (text: string) => page.locator(`button::-p-text(${text})`).click();
    const control = async (key: KeyInput) => {
      await page.keyboard.down("Control");
      await page.keyboard.press(key);
      await page.keyboard.up("Control");
    };
    await page.goto(site);
    await sees(".results-summary", "2 Applications");

    for (const [text, said] of [
      [fleet, "Pasted 3 clusters"],
      [flatList, "Pasted 1 ApplicationSet"],
    ] as const) {
      await click("Paste yours");
      await page.$eval("dialog textarea", (field, value) => Object.assign(field, { value }).select(), text);
      await control("c");
      await page.keyboard.press("Escape");
      await expect.poll(() => textOf("dialog")).toBe("");
      await control("v");
      await sees(".page-toast", said);
    }
    await sees(".results-summary", "2 of 4 clusters → 1 parameter set");
    await sees(".results .code", "nameNormalized: my-cluster");

    await page.locator('[aria-label="Edit label env of staging"]').click();
    await page.keyboard.type("prod\n");
    await sees(".results-summary", "3 of 4 clusters");
    await control("z");
    await sees(".results-summary", "2 of 4 clusters");

    await page.focus('[aria-label="appset.yaml"]');
    await page.keyboard.type("# mine\n");
    await page.reload();
    await sees(".file-panel", "# mine");
    await sees(".file-panel", "do-not-show");

    await click("Share");
    const link = () => page.$eval('input[aria-label="Link"]', ({ value }) => value);
    await expect.poll(link).toContain("#v2.");
    await page.goto(await link());
    await sees(".notice", "Its credentials were left out");
    await sees(".results-summary", "2 of 4 clusters → 1 parameter set");

    for (const [query, text] of [
      ["example=chain", "tuning-g6kth952hf"],
      ["tool=kustomize&example=layers", "Why the suffix is"],
      ["tool=selector&example=missing-labels", "objects selected"],
      ["tool=lab&example=quarantine", "3 endpoints"],
      ["tool=learn", "Missing keys"],
    ] as const) {
      await page.goto(`${site}?${query}`);
      await sees(".result-pane", text);
      await expect.poll(() => page.$("[aria-busy=true], .engine-progress")).toBeNull();
    }
    expect(thrown).toEqual([]);
  } finally {
    await browser.close();
  }
});
