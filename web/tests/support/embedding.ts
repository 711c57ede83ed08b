import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";

export const manual = readFileSync(join(import.meta.dirname, "../../../docs/embedding.md"), "utf8");

/** The text of the manual's block with that title. */
export const recipe = (title: string) => manual.split(` title="${title}"\n`)[1].split("```")[0];

/** Clicks the button of a page's nth example, and waits for its result. */
export async function tryIt(page: Page, nth = 0): Promise<Locator> {
  const example = page.locator("genscope-example").nth(nth);
  await example.getByRole("button", { name: "Try it" }).click();
  await expect(example.locator(".results[aria-busy=false]")).toBeVisible();
  return example;
}
