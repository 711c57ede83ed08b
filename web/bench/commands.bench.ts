import { join } from "node:path";
import { test } from "@playwright/test";
import { binary, writeFiles } from "../tests/support/binary";
import { appset, fleet, kustomizeTree, labWorkload, list, matrix, pods, times } from "../tests/support/inputs";
import { downloadSizes } from "../tests/support/sizes";
import { medians, printTable, runCommand } from "./measure";

const folderOf = (name: string, files: Record<string, string>): string =>
  writeFiles(test.info().outputPath(name), files);

const jobs: Record<string, { files(size: number): Record<string, string>; args: string }> = {
  Clusters: { files: (size) => ({ "fleet.yaml": fleet(size), "appset.yaml": appset() }), args: "appset -o json ." },
  "Applications from a matrix": {
    files: (size) => ({
      "fleet.yaml": fleet(size / 20),
      "appset.yaml": appset({
        generator: matrix(
          "{clusters: {selector: {matchLabels: {env: prod}}, values: {replicas: '3'}}}",
          list("app", 20),
        ),
        name: "{{.nameNormalized}}-{{.app}}",
      }),
    }),
    args: "appset -o json .",
  },
  "Objects under a selector": {
    files: (size) => ({ "pods.yaml": pods(size) }),
    args: "select -o json -l env=prod,shard!=s1 .",
  },
  "A diff that changes every Application": {
    files: (size) => ({
      "fleet.yaml": fleet(size),
      "old.yaml": appset(),
      "new.yaml": appset().replace("deploy/", "charts/"),
    }),
    args: "diff --fleet fleet.yaml old.yaml new.yaml",
  },
};

test("growth from 1,000 to 10,000", () => {
  const rows = Object.entries(jobs).map(([name, { files, args }]) => {
    const folders = [1000, 10_000].map((size) => folderOf(`${name}-${size}`, files(size)));
    const [small, large] = medians(
      7,
      folders.map((folder) => () => runCommand(folder, [binary, ...args.split(" ")])),
    );
    const growth = (key: "ms" | "megabytes"): string => `${(large[key] / small[key]).toFixed(1)}×`;
    return [name, small.ms, large.ms, growth("ms"), small.megabytes, large.megabytes, growth("megabytes")];
  });
  printTable(
    "Whole commands",
    ["Job", "1,000 (ms)", "10,000 (ms)", "Growth", "1,000 (MB)", "10,000 (MB)", "Growth"],
    rows,
  );
});

test("growth of a long line, and of the lab", () => {
  const refused = (index: number): string =>
    `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"Bad_${index}"},"data":{"a":"${"x".repeat(20)}"}}`;
  const jobs = [
    {
      name: "validate, one JSON line of 0.5 and 5 MB",
      sizes: [5000, 50_000],
      files: (size: number) => ({
        "a.json": `{"apiVersion":"v1","kind":"List","items":[${times(size, refused, ",")}]}`,
      }),
      run: (folder: string) => runCommand(folder, [binary, "validate", "a.json"], 1),
    },
    {
      name: "The lab, 90 and 900 Deployments",
      sizes: [90, 900],
      files: (size: number) => ({
        "apps.yaml": times(size, labWorkload, "---\n"),
        "steps.sh": "kubectl apply -f apps.yaml\nkubectl rollout restart deployments\nkubectl get pods\n",
      }),
      run: (folder: string) => runCommand(folder, [binary, "lab", "steps.sh"]),
    },
  ];
  const rows = jobs.map(({ name, sizes, files, run }) => {
    const folders = sizes.map((size) => folderOf(`size-${size}`, files(size)));
    const [small, large] = medians(
      7,
      folders.map((folder) => () => run(folder)),
    );
    return [name, small.ms, large.ms, `${(large.ms / small.ms).toFixed(1)}×`];
  });
  printTable("Ten times the input", ["Job", "Small (ms)", "Large (ms)", "Growth"], rows);
});

test("kustomize beside the real one", () => {
  const real = join(binary, "../tools/kustomize");
  const rows = [20, 200, 1500].map((size) => {
    const folder = folderOf(`tree-${size}`, kustomizeTree(size));
    const [ours, theirs] = medians(size > 200 ? 3 : 101, [
      () => runCommand(folder, [binary, "kustomize", "prod"]),
      () => runCommand(folder, [real, "build", "prod"]),
    ]);
    return [size, ours.ms, theirs.ms, `${(ours.ms / theirs.ms).toFixed(2)}×`];
  });
  printTable("Kustomize", ["Resources", "genscope kustomize (ms)", "kustomize build (ms)", "Ratio"], rows);
});

test("explaining 500 sets over 1,000 clusters", () => {
  const set = (index: number): string =>
    appset({
      generator: `{clusters: {selector: {matchLabels: {env: prod, shard: s${index % 50}}}, values: {replicas: '3'}}}`,
      name: `set-${index}-{{.nameNormalized}}`,
    }).replace("name: shop", `name: set-${index}`);
  let next = 0;
  const clusters = fleet(1000).replaceAll("env: prod", () => `env: prod\n    shard: s${next++ % 50}`);
  const folder = folderOf("sets", { "fleet.yaml": clusters, "sets.yaml": times(500, set, "---\n") });
  const [plain, explained] = medians(5, [
    () => runCommand(folder, [binary, "appset", "."]),
    () => runCommand(folder, [binary, "appset", "--explain", "."]),
  ]);
  const ratio = `${(explained.ms / plain.ms).toFixed(1)}×`;
  printTable("Explaining", ["appset (ms)", "appset --explain (ms)", "Ratio"], [[plain.ms, explained.ms, ratio]]);
});

test("downloads", () => {
  printTable(
    "Downloads",
    ["File", "gzip (kB)", "Budget (kB)"],
    downloadSizes().map(({ name, bytes, budget }) => [name, bytes / 1000, budget / 1000]),
  );
});
