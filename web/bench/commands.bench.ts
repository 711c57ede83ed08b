import { join } from "node:path";
import { test } from "@playwright/test";
import { binary, writeFiles } from "../tests/support/binary";
import { appset, fleet, kustomizeTree, list, matrix, pods } from "../tests/support/inputs";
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

test("kustomize beside the real one", () => {
  const real = join(binary, "../tools/kustomize");
  const rows = [20, 200].map((size) => {
    const folder = folderOf(`tree-${size}`, kustomizeTree(size));
    const commands = [
      [binary, "kustomize", "prod"],
      [real, "build", "prod"],
    ];
    return [
      size,
      ...medians(
        101,
        commands.map((command) => () => runCommand(folder, command)),
      ).map(({ ms }) => ms),
    ];
  });
  printTable("Kustomize", ["Resources", "genscope kustomize (ms)", "kustomize build (ms)"], rows);
});

test("downloads", () => {
  printTable(
    "Downloads",
    ["File", "gzip (kB)", "Budget (kB)"],
    downloadSizes().map(({ name, bytes, budget }) => [name, bytes / 1000, budget / 1000]),
  );
});
