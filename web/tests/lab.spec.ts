import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import { binary } from "./support/binary";
import { expect, expectAccessible, open, replaceText, settled, test } from "./support/playground";

const prompt = (page: Page) => page.getByRole("textbox", { name: "kubectl command" });
const terminal = (page: Page) => page.getByRole("log", { name: "Terminal" });
const box = (page: Page, name: string) => page.getByRole("group", { name, exact: true });

async function run(page: Page, command: string) {
  await prompt(page).fill(command);
  await prompt(page).press("Enter");
  await expect(terminal(page).locator(".lab-command").last()).toContainText(command);
  await settled(page);
}

test("a Pod is quarantined, and that is undone, by keyboard alone", async ({ page }) => {
  const { keyboard } = page;
  const tabTo = async (target: ReturnType<Page["locator"]>, key = "Tab") => {
    for (let presses = 0; presses < 60 && !(await target.evaluate((it) => it.matches(":focus"))); presses++) {
      await keyboard.press(key);
    }
    await expect(target).toBeFocused();
  };
  await open(page, "lab");
  await expect(page.getByText("Simulated cluster")).toBeVisible();
  await expect(box(page, "Service web")).toContainText("3 endpoints");
  await expect(page.locator(".lab-pod")).toHaveCount(3);

  await tabTo(prompt(page));
  await keyboard.type("kubectl lab");
  await keyboard.press("Tab");
  await expect(prompt(page)).toHaveValue("kubectl label ");
  await keyboard.type("pod @pod(a");
  await keyboard.press("Tab");
  await expect(prompt(page)).toHaveValue("kubectl label pod @pod(app=web) ");
  await keyboard.type("app=quarantine");
  await keyboard.press("Enter");
  await expect(terminal(page)).toContainText("--overwrite is false");
  await keyboard.press("ArrowUp");
  await keyboard.type(" --overwrite");
  await keyboard.press("Enter");

  await expect(box(page, "Service web")).toContainText("3 → 2 → 3");
  await expect(page.locator(".lab-pod")).toHaveCount(4);
  await expect(box(page, "No owner")).toContainText("app=quarantine");
  await expect(box(page, "No owner")).toContainText("no traffic");
  await expect(terminal(page)).toContainText(/released Pod web-.*app is quarantine, not web/);
  await expectAccessible(page);

  await tabTo(page.getByRole("button", { name: "Undo step" }), "Shift+Tab");
  await keyboard.press("Enter");
  await expect(page.locator(".lab-pod")).toHaveCount(3);
});

test("Tab leaves the prompt once it has nothing more to offer", async ({ page }) => {
  await open(page, "lab");
  await prompt(page).fill("kubectl rollout ");
  await page.keyboard.press("Tab");
  await expect(page.getByText("history restart status undo")).toBeVisible();
  await expect(prompt(page)).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(prompt(page)).not.toBeFocused();
});

test("the guide shows pruning break undo, with Kustomize in the other module", async ({ page }) => {
  await open(page, "lab", { example: "prune-breaks-undo" });
  await page.getByRole("button", { name: /^Run kubectl apply -k v2/ }).click();
  await page.getByRole("button", { name: /^Run kubectl rollout undo/ }).click();
  await expect(box(page, "Deployment web")).toContainText("3 old + 1 new");
  await expect(box(page, "Deployment web")).toContainText("CreateContainerConfigError");
  await expectAccessible(page);
  await replaceText(page, "v2/kustomization.yaml", "LOG_LEVEL=debug", "LOG_LEVEL=trace");
  await expect(box(page, "Deployment web")).toContainText("LOG_LEVEL=trace");
});

test("the script is kept, without a line that the lab does not know or a Secret's value", async ({ page }) => {
  const pod = `{apiVersion: v1, kind: Pod, metadata: {name: one},
  spec: {containers: [{name: app, image: app, envFrom: [{secretRef: {name: keys}}]}]}}`;
  const secret = "{apiVersion: v1, kind: Secret, metadata: {name: keys}, stringData: {PASSWORD: hunter2}}";
  await open(page, "lab", { files: { "app.yaml": `${secret}\n---\n${pod}` } });
  await run(page, "kubectl apply -f app.yaml");
  await run(page, "kubectl get secret keys -o yaml");
  await expect(box(page, "No owner")).toContainText("PASSWORD=hidden");
  await expect(page.locator(".result-pane")).not.toContainText(/hunter2|aHVudGVyMg/);
  await run(page, "kubectl create secret generic more --from-literal=token=swordfish");
  await expect(terminal(page)).toContainText('the lab does not support "kubectl create"');
  await run(page, "kubectl label pod one seen=yes");

  await expect(async () => {
    await page.reload();
    await expect(terminal(page)).toContainText("pod/one labeled", { timeout: 10_000 });
  }).toPass();
  await expect(terminal(page)).not.toContainText("swordfish");
});

test("a step past a limit changes nothing, and the next command takes its place", async ({ page }) => {
  await open(page, "lab");
  await run(page, "kubectl scale deployment web --replicas=100000");
  await expect(terminal(page)).toContainText("at most 5000 Pods");
  await expect(page.locator(".lab-pod")).toHaveCount(3);
  await run(page, "kubectl scale deployment web --replicas=500");
  await expect(box(page, "Service web")).toContainText("500 endpoints");
  await expect(page.locator(".lab-pod")).toHaveCount(12);
});

test("the zip holds the steps, and the command line plays them", async ({ page }) => {
  await open(page, "lab");
  await page.getByRole("button", { name: "Share" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download zip" }).click();
  const zip = test.info().outputPath("lab.zip");
  await (await download).saveAs(zip);
  expect(execFileSync(binary, ["lab", `${zip}/steps.sh`], { encoding: "utf8" })).toContain("service/web created");
});
