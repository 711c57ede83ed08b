import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { binary } from "./support/binary";
import { appset, fleet, pods } from "./support/inputs";
import { decodeLink } from "./support/link";
import {
  editor,
  everythingStored,
  expect,
  expectAccessible,
  open,
  paste,
  settled,
  shareLink,
  test,
  textOf,
} from "./support/playground";
import { serve, siteFolder } from "./support/server.mjs";

const marker = "MARKER1234567890";
const encoded = Buffer.from(marker).toString("base64");
const fixture = (name: string) => readFileSync(join(import.meta.dirname, "fixtures", name), "utf8");

const secrets = `${fleet(2, marker)}---
apiVersion: v1
kind: Secret
metadata:
  name: applied
  namespace: argocd
  labels: {argocd.argoproj.io/secret-type: cluster, env: prod, region: r}
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"stringData":{"config":"${marker}"}}'
data:
  name: YXBwbGllZA==
  server: aHR0cHM6Ly9hcHBsaWVk
  config: ${encoded}
---
apiVersion: v1
kind: Secret
metadata: {name: database}
stringData: {password: ${marker}}
`;

const generated = {
  "kustomization.yaml": `secretGenerator:\n  - name: db\n    literals: [password=${marker}]\n    envs: [db.txt]\n    files: [key=tls/key]\n`,
  "db.txt": `TOKEN=${marker}\n`,
  "tls/key": marker,
};

const noMarker = new RegExp(`${marker}|${encoded}`);

test("credentials reach no response, link, zip or storage, and the answer is the same without them", async ({
  page,
  context,
}) => {
  await page.addInitScript(() => {
    window.responses = [];
    const { decode } = TextDecoder.prototype;
    TextDecoder.prototype.decode = function (...parts) {
      const text = decode.apply(this, parts);
      // A paste comes back as the files that it is, to go into the editors.
      if (text.startsWith('{"result"') && !text.startsWith('{"result":{"parts"')) window.responses.push(text);
      return text;
    };
  });
  await open(page, "appset");
  await paste(page, "clusters.yaml", secrets.replace("  config: |", "\tconfig: |"));
  await expect(page.locator(".callout-error")).toBeVisible();
  await expect.poll(() => everythingStored(page)).toContain("Shop_1");
  expect(await everythingStored(page)).not.toMatch(noMarker);

  await paste(page, "clusters.yaml", secrets);
  await paste(page, "appset.yaml", appset());
  await expect(page.locator(".results-summary")).toContainText("3 Applications");
  for (const tab of await page.getByRole("tab").all()) await tab.click().then(() => settled(page));
  await page.getByRole("button", { name: "Share" }).click();
  const link = await shareLink(page);
  await expect(page.getByRole("list", { name: "Credentials" }).getByRole("listitem")).toHaveCount(5);
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download zip" }).click();
  const zip = test.info().outputPath("work.zip");
  await (await download).saveAs(zip);
  expect(execFileSync(binary, ["appset", zip], { encoding: "utf8" })).toContain("shop-1-shop");

  await expect.poll(() => everythingStored(page)).toContain("git.example.com/shop.git");
  const responses = await page.evaluate(() => window.responses.join());
  expect(responses).toContain("shop-1-shop");
  for (const text of [decodeLink(link), await everythingStored(page), responses]) expect(text).not.toMatch(noMarker);

  const other = await context.newPage();
  await other.goto(link);
  await expect(other.locator(".results-summary")).toContainText("3 Applications");
  await expect(other.getByText("Its credentials were left out")).toBeVisible();
});

test("a secretGenerator's inputs are left out unless they are included on purpose", async ({ page }) => {
  await open(page, "kustomize", { files: generated });
  await page.getByRole("button", { name: "Share" }).click();
  expect(decodeLink(await shareLink(page))).not.toMatch(noMarker);
  await expect(page.getByText("generated names that depend on these will differ")).toBeVisible();
  await page.getByLabel("Include them").check();
  await expect.poll(async () => decodeLink(await shareLink(page)).split(marker).length - 1).toBe(3);
  await expect.poll(() => everythingStored(page)).toContain("secretGenerator");
  expect(await everythingStored(page)).not.toMatch(noMarker);
});

test("work survives a reload, and a link or an example never overwrites it", async ({ page }) => {
  await open(page, "selector");
  const name = await page.locator(".file-name").first().innerText();
  await paste(page, name, pods(3));
  await expect.poll(() => everythingStored(page)).toContain("pod-2");
  await page.reload();
  expect(await textOf(page, name)).toBe(pods(3));

  await page.goto(`./#${fixture("v1/compared.link.txt")}`);
  await expect(await editor(page, "objects.yaml")).toContainText("größe");
  await expect(page).toHaveURL(/\?tool=selector$/);
  await page.getByRole("button", { name: "Back to my work" }).click();
  await expect(await editor(page, name)).toContainText("pod-0");

  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: /^Empty workspace/ }).click();
  await expect(page.getByText("No files yet")).toBeVisible();
  // Until the empty one is stored, a reload goes back to the latest work.
  const emptyId = await page.evaluate(() => history.state.workspace);
  await expect.poll(() => everythingStored(page)).toContain(`"id":"${emptyId}"`);
  await page.reload();
  await expect(page.getByText("No files yet")).toBeVisible();
  await page.getByRole("button", { name: "Examples" }).click();
  await expectAccessible(page);
  await page
    .getByRole("list", { name: "Your earlier work" })
    .getByRole("button", { name: /^objects.yaml Selectors/ })
    .click();
  await expect(await editor(page, name)).toContainText("pod-0");
});

test("a workspace that the first release stored opens, and an edit leaves its record as it was", async ({ page }) => {
  await open(page, "lab");
  await page.evaluate(
    async (record) => {
      const request = indexedDB.open("genscope", 1);
      request.onupgradeneeded = () => request.result.createObjectStore("workspaces", { keyPath: "id" });
      await new Promise((resolve) => request.addEventListener("success", resolve));
      const transaction = request.result.transaction("workspaces", "readwrite");
      transaction.objectStore("workspaces").put({ ...record, id: "old", savedAt: 1 });
      await new Promise((resolve) => transaction.addEventListener("complete", resolve));
    },
    JSON.parse(fixture("v1/compared.record.json")),
  );
  await open(page, "selector");
  await expect(await editor(page, "objects.yaml")).toContainText("größe");
  await expect(page.getByRole("button", { name: "Compare", exact: true })).toHaveAttribute("aria-pressed", "true");

  await paste(page, "objects.yaml", pods(1));
  await expect.poll(() => everythingStored(page)).toContain("pod-0");
  expect(await everythingStored(page)).toContain(`"tab":"problems","redacted":false,"id":"old","savedAt":1}`);
});

test("a damaged link gets a message, over a page that works", async ({ page }) => {
  await page.goto(`./#${fixture("v1/compared.link.txt").slice(0, 90)}`);
  await expect(page.getByText("This link cannot be opened. It is damaged")).toBeVisible();
  await expect(page.locator(".results-summary")).toContainText("Application");
});

test("?src= loads files from the same origin only", async ({ page, origins }) => {
  const pages = { "/tutorial/clusters.yaml": fleet(2), "/tutorial/appset.yaml": appset() };
  const server = await serve({ folders: { "/play/": siteFolder }, pages });
  origins.push(server.origin);
  await page.goto(`${server.origin}/play/?src=/tutorial/clusters.yaml&src=../tutorial/appset.yaml`);
  await expect(page.locator(".file-name")).toHaveText(["clusters.yaml", "appset.yaml"]);
  await expect(page.locator(".results-summary")).toContainText("2 Applications");
  server.requests.length = 0;
  await page.goto(`./?src=${server.origin}/tutorial/clusters.yaml`);
  await expect(page.getByText("is on another origin")).toBeVisible();
  expect(server.requests).not.toContain("/tutorial/clusters.yaml");
  await server.close();
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit every tool works offline, and a new release replaces the cached one", async ({
    page,
    origins,
  }) => {
    const pages = {};
    const server = await serve({ folders: { "/play/": siteFolder }, pages });
    origins.push(server.origin);
    const cached = () => page.evaluate(() => navigator.serviceWorker.controller && caches.keys());
    await page.goto(`${server.origin}/play/`);
    await expect.poll(cached).toHaveLength(1);

    const built = (name: string) => readFileSync(join(siteFolder, name), "utf8");
    pages["/play/index.html"] = built("index.html").replace("<body>", '<body data-release="next">');
    pages["/play/service-worker.js"] = built("service-worker.js").replace(/"id":"\w+"/, '"id":"next"');
    await page.reload();
    await expect(page.locator("body")).toHaveAttribute("data-release", "next");
    await expect.poll(cached).toEqual([expect.stringMatching(/ next$/)]);

    await server.close();
    for (const tool of ["kustomize", "selector", "appset"]) {
      await page.goto(`${server.origin}/play/?tool=${tool}`);
      await settled(page);
      await expect(page.locator("body")).toHaveAttribute("data-release", "next");
      await expect(page.locator(".callout-error")).toHaveCount(0);
    }
  });
});
