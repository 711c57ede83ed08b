import type { Page } from "@playwright/test";
import { expect, expectAccessible, open, settled, test } from "./support/playground";

const verdict = (page: Page) => page.locator(".learn-verdict");
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });

async function predict(page: Page, ...choices: string[]) {
  for (const choice of choices) await page.getByLabel(choice, { exact: true }).check();
  await button(page, "Run it").click();
}

async function answer(page: Page, text: string) {
  await page.getByLabel("Your answer").fill(text);
  await button(page, "Check").click();
}

test("a lesson is played from the list to its end, and a task is judged by meaning", async ({ page }) => {
  await open(page, "learn");
  await expect(page.locator(".learn-lessons > li")).toHaveCount(18);
  await expectAccessible(page);
  await button(page, /Missing keys/).click();

  await predict(page, "trial");
  await expect(verdict(page)).toContainText("Not quite.");
  await expect(page.getByRole("row", { name: /forgotten yes:/ })).toContainText("no env label");
  await expectAccessible(page);
  await button(page, "Next step").click();
  await expect(page.getByRole("heading", { name: "step 2 of 4" })).toBeFocused();
  await predict(page, "forgotten");
  await expect(verdict(page)).toContainText("Right.");
  await button(page, "Next step").click();

  await answer(page, "env!=prod");
  await expect(verdict(page)).toHaveText("Not yet. It also selects an object with no labels.");
  await answer(page, "env notin ( prod ), env");
  await expect(verdict(page)).toContainText("Right.");
  await expectAccessible(page);
  await button(page, "Next step").click();
  await answer(page, "!env,app=web");
  await button(page, "Finish the lesson").click();
  await expect(button(page, /Missing keys/)).toContainText("finished");
});

for (const [lesson, choices, evidence] of [
  ["choosing-clusters", ["prod-eu", "prod-us", "staging", "in-cluster"], "kind: Application"],
  ["generator-layering", ["error"], "behavior must be merge or replace"],
  ["suffixes-rollouts-undo", ["debug"], "LOG_LEVEL=debug"],
] as const) {
  test(`${lesson} runs on another module`, async ({ page }) => {
    await page.goto(`./?lesson=${lesson}`);
    await settled(page);
    await predict(page, ...choices);
    await expect(verdict(page)).toContainText("Right.");
    await expect(page.locator(".learn-work")).toContainText(evidence);
    await expectAccessible(page);
  });
}

test("a teacher's own lesson plays, with its markup shown as text", async ({ page }) => {
  const lesson = `
title: <i>Mine</i>
pods: {a: env=prod, b: env=dev}
steps:
  - text: <img src=x onerror=alert(1)> and \`<b>code</b>\`
    predict: Which?
    select: env=dev
    choices: [a, b]
    right: b
    reason: <a href="https://example.com">So.</a>
`;
  await open(page, "learn", { files: { "mine.yaml": lesson } });
  await expect(page.getByRole("heading", { name: "<i>Mine</i>" })).toBeVisible();
  await expect(page.locator(".learn-text")).toHaveText("<img src=x onerror=alert(1)> and <b>code</b>");
  await predict(page, "b");
  await expect(verdict(page)).toContainText('<a href="https://example.com">So.</a>');
  await expect(page.locator(".learn :is(img, a, b, i)")).toHaveCount(0);
});

test("a fault in a teacher's lesson is shown with its line", async ({ page }) => {
  await open(page, "learn", { files: { "mine.yaml": "title: Mine\nstep: []\n" } });
  await expect(page.getByText('mine.yaml:2: a lesson has no field "step"')).toBeVisible();
});

test("a lesson is finished only when all its tasks are, resumes where it was left, and Back works", async ({
  page,
}) => {
  await open(page, "learn");
  await button(page, /Peers in other namespaces/).click();
  await button(page, "Step 4").click();
  await answer(page, "- namespaceSelector: {}\n  podSelector: {matchLabels: {app: metrics}}");
  await expect(verdict(page)).toContainText("Right.");
  await button(page, "Step 3 is still to do").click();
  await page.goBack();
  await expect(page.getByRole("heading", { name: "step 4 of 4" })).toBeVisible();
  await page.goForward();
  await expect(page.getByRole("heading", { name: "step 3 of 4" })).toBeVisible();
  await button(page, "All lessons").click();
  await page.reload();
  await expect(button(page, /Peers in other/)).toContainText("1 of 2 tasks done");
  await button(page, /Peers in other/).click();

  const policy = await page.getByLabel("Your answer").inputValue();
  await answer(page, policy);
  await expect(verdict(page)).toHaveText("Not yet. monitoring/dashboard can reach db, and should not.");
  await expectAccessible(page);
  await answer(page, policy.replace("- podSelector", "  podSelector"));
  await expect(verdict(page)).toContainText("Right.");
  await page.goBack();
  await expect(button(page, /Peers in other/)).toContainText("finished");
});

test("a teacher's lesson hides no bundled one, has its answers checked, and can be removed", async ({ page }) => {
  const lesson = "title: Mine\npods: {a: x=y}\nsteps:\n- {predict: P, select: x, choices: [a, b], right: b, reason: R}";
  await open(page, "learn", { files: { "missing-keys.yaml": lesson }, options: { lesson: "missing-keys" } });
  await expect(page.getByRole("heading", { name: "Missing keys" })).toBeVisible();
  await button(page, "All lessons").click();
  await expect(page.getByText('missing-keys.yaml:4: the right answer "b" is refused')).toBeVisible();
  await expect(page.getByText("agrees with 0 of its 2 answers")).toBeVisible();
  await expectAccessible(page);
  await expect(page.locator(".learn-lessons > li")).toHaveCount(19);
  await button(page, "Remove missing-keys.yaml").click();
  await expect(page.locator(".learn-lessons > li")).toHaveCount(18);
});

test("one link hands out a course in the teacher's order", async ({ page, browser }) => {
  await open(page, "learn");
  await button(page, "Arrange a course").click();
  await page.getByRole("checkbox", { name: "Missing keys" }).check();
  await page.getByRole("checkbox", { name: "Choosing Nodes" }).check();
  await button(page, "Move Choosing Nodes up").click();
  await expect(button(page, "Move Choosing Nodes up")).toBeFocused();
  await expectAccessible(page);
  await button(page, "Share").click();
  const link = page.getByRole("dialog").getByRole("textbox").first();
  await expect(link).toHaveValue(/#v/);
  const student = await browser.newPage();
  await student.goto(await link.inputValue());
  await expect(student.locator(".learn-lessons:visible strong")).toHaveText(["1. Choosing Nodes", "2. Missing keys"]);
  await student.close();
});
