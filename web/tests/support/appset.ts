import type { Page } from "@playwright/test";
import { settled } from "./playground";

export function secret(name: string, labels: Record<string, string> = {}, data: Record<string, string> = {}) {
  const id = name.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  const entries = (map: Record<string, string>, indent: string) =>
    Object.entries(map).map(([key, value]) => `${indent}${key}: ${JSON.stringify(value)}\n`);
  return [
    `apiVersion: v1\nkind: Secret\nmetadata:\n  name: c-${id}-0\n  namespace: argocd\n  labels:\n`,
    ...entries({ "argocd.argoproj.io/secret-type": "cluster", ...labels }, "    "),
    "stringData:\n",
    ...entries({ name, server: `https://${id}.example.com`, ...data }, "  "),
  ].join("");
}

export const documents = (...texts: string[]) => texts.join("---\n");

/** An ApplicationSet in Go mode. `generator` is one line of YAML, and is line 9 of the text. */
export function applicationSet(
  generator: string,
  { set = "shop", name = "shop-{{.nameNormalized}}", server = "{{.server}}", source = "path: shop" } = {},
) {
  return `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: ${set}
  namespace: argocd
spec:
  goTemplate: true
  generators:
    - ${generator}
  template:
    metadata:
      name: '${name}'
    spec:
      project: default
      source: {repoURL: 'https://git.example.com/gitops.git', ${source}}
      destination: {server: '${server}', namespace: shop}
`;
}

export const production = "clusters: {selector: {matchLabels: {env: prod}}}";

export const fleet = documents(
  secret("my_cluster", { env: "prod" }, { config: '{"bearerToken": "do-not-show"}' }),
  secret("other", { env: "prod", tier: "edge" }),
  secret("staging", { env: "staging" }),
);

export const summary = (page: Page) => page.locator(".results-summary");

export const table = (page: Page, name: string) => page.getByRole("table", { name, exact: true });

export const rowOf = (page: Page, name: string, header: string | RegExp) =>
  table(page, name)
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name: header }) });

/** The line that the cursor was moved to. */
export const cursorLine = (page: Page) => page.locator(".cm-focused .cm-activeLine");

export async function openTab(page: Page, name: string) {
  await page.getByRole("tab", { name }).click();
  await settled(page);
}
