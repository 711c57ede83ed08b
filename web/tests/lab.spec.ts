import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import { binary } from "./support/binary";
import { everythingStored, expect, expectAccessible, open, replaceText, settled, test } from "./support/playground";

const prompt = (page: Page) => page.getByRole("textbox", { name: "kubectl command" });
const terminal = (page: Page) => page.getByRole("log", { name: "Terminal" });
const box = (page: Page, name: string) => page.getByRole("group", { name, exact: true });

async function run(page: Page, command: string, shown = command) {
  await prompt(page).fill(command);
  await prompt(page).press("Enter");
  await expect(terminal(page).locator(".lab-command").last()).toContainText(shown);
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
  await page.getByRole("button", { name: "Replay all on the edited files" }).click();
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
  await run(page, "kubectl create secret generic more --from-literal=colour=swordfish", "colour=REDACTED");
  await expect(terminal(page)).toContainText("secret/more created");
  await run(page, "mysql -pswordfish");
  await run(page, "kubectl label pod one seen=yes");

  await expect(async () => {
    await page.reload();
    await expect(terminal(page)).toContainText("pod/one labeled", { timeout: 10_000 });
  }).toPass();
  await expect(terminal(page)).not.toContainText("swordfish");
  expect(await everythingStored(page)).not.toContain("swordfish");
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

async function playedFromZip(page: Page) {
  await page.getByRole("button", { name: "Share" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download zip" }).click();
  const zip = test.info().outputPath("lab.zip");
  await (await download).saveAs(zip);
  return execFileSync(binary, ["lab", `${zip}/steps.sh`], { encoding: "utf8" });
}

test("the zip holds the steps, and the command line plays them", async ({ page }) => {
  await open(page, "lab");
  expect(await playedFromZip(page)).toContain("service/web created");
});

test("an edit counts once it is applied, and leaves a quarantine alone, also after a reload and in the zip", async ({
  page,
}) => {
  await open(page, "lab");
  await run(page, "kubectl label pod @pod(app=web) app=held --overwrite");
  await page.getByRole("link", { name: /^Selectors/ }).click();
  await replaceText(page, "web.yaml", "replicas: 3", "replicas: 5");
  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await expect(page.getByText("Apply a file again to use your edit")).toBeVisible();
  await expect(box(page, "Service web")).toContainText("3 endpoints");
  await expect(page.locator(".file-card")).toHaveCount(1);
  await run(page, "kubectl apply -f web.yaml");
  await expect(terminal(page)).toContainText("deployment.apps/web configured");
  await expect(async () => {
    await page.reload();
    await expect(terminal(page)).toContainText("deployment.apps/web configured", { timeout: 10_000 });
  }).toPass();
  await expect(box(page, "Service web")).toContainText("5 endpoints");
  await expect(box(page, "No owner")).toContainText("app=held");
  await expectAccessible(page);
  expect(await playedFromZip(page)).toContain("deployment.apps/web configured");
});

test("the copy that an earlier step reads keeps no credential", async ({ page }) => {
  const files = {
    "kustomization.yaml": "secretGenerator: [{name: keys, envs: [keys.txt]}]",
    "keys.txt": "COLOUR=swordfish",
  };
  await open(page, "lab", { files, options: { script: "kubectl apply -k ." } });
  await replaceText(page, "keys.txt", "swordfish", "hunter2");
  await run(page, "kubectl apply -k .");
  await expect(page.getByRole("group", { name: /^Secret keys-/ })).toHaveCount(2);
  await expect.poll(() => everythingStored(page)).toContain(".lab/1/keys.txt");
  expect(await everythingStored(page)).not.toMatch(/swordfish|hunter2/);
  await page.getByRole("link", { name: /^Kustomize/ }).click();
  await settled(page);
  await expect(page.locator(".result-pane")).not.toContainText(".lab");
});

test("a pasted block shows each refused line, Undo takes back one step, and emptying can be undone", async ({
  page,
}) => {
  await open(page, "lab");
  await prompt(page).evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "ls\nkubectl run a --image=a\nkubectl logs a\nkubectl run b --image=b\n");
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(terminal(page)).toContainText(/the program "ls".*pod\/a created.*"kubectl logs".*pod\/b created/);
  await page.getByRole("button", { name: "Undo step" }).click();
  await expect(page.locator(".lab-pod")).toHaveCount(4);
  await page.getByRole("button", { name: "Empty the cluster" }).click();
  await expect(page.getByText("The cluster is empty")).toBeVisible();
  await page.getByRole("button", { name: "Undo step" }).click();
  await expect(page.locator(".lab-pod")).toHaveCount(4);
});

test("a Pod is Pending with the scheduler's reason until a Node fits", async ({ page }) => {
  await open(page, "lab", { example: "pending" });
  await expect(box(page, "Deployment db")).toContainText("didn't match Pod's node affinity/selector");
  await page.getByRole("button", { name: /^Run kubectl describe/ }).click();
  await page.getByRole("button", { name: /^Run kubectl label/ }).click();
  await expect(box(page, "Deployment db")).toContainText("2 of 2 ready");
  await expect(box(page, "Node west")).toContainText("2 Pods");
  await expectAccessible(page);
});
