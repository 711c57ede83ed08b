import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { binary, startServer, writeFiles } from "../tests/support/binary";
import { oversized } from "../tests/support/oversized";
import { open, paste, test } from "../tests/support/playground";
import { printTable, runCommand } from "./measure";
import { engineMegabytes, timeToResult, watchEngineMemory } from "./tab";

/** Only Linux tells the peak memory of a process that is still running. */
function peakMegabytes(pid: number | undefined): number | string {
  return process.platform === "linux"
    ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1.024e-3
    : "";
}

test("refusals", async ({ page }) => {
  await watchEngineMemory(page);
  const rows = [];
  for (const [name, { tool, files, dir }] of Object.entries(oversized)) {
    const command = runCommand(writeFiles(test.info().outputPath(name), files), [binary, tool, dir ?? "."], 1);

    const server = await startServer();
    const started = performance.now();
    await server.post(tool, files, { dir });
    const served = [performance.now() - started, peakMegabytes(server.pid)];
    server.close();

    const [last, text] = Object.entries(files).at(-1) ?? ["", ""];
    await page.goto("about:blank");
    await open(page, tool, { files: { ...files, [last]: "" }, options: { dir } });
    const shown = await timeToResult(page, () => paste(page, last, text));
    rows.push([name, command.ms, command.megabytes, ...served, shown, await engineMegabytes(page)]);
  }
  printTable(
    "Refusals",
    ["Input", "CLI (ms)", "CLI (MB)", "Server (ms)", "Server (MB)", "Page (ms)", "Page engine (MB)"],
    rows,
  );
});

test("refusals of files", async ({ page }) => {
  const filler = new Uint8Array(70 << 20).fill(32);
  const inputs: Record<string, [string, Uint8Array]> = {
    "a file of 70 MiB": ["big.yaml", filler],
    "a zip that expands to 70 MiB": ["big.zip", zipSync({ "a.yaml": filler })],
    "a zip of 60,000 files": [
      "many.zip",
      zipSync(Object.fromEntries(Array.from({ length: 60_000 }, (_, at) => [`${at}.yaml`, new Uint8Array()]))),
    ],
  };
  const rows = [];
  for (const [name, [file, bytes]] of Object.entries(inputs)) {
    const folder = writeFiles(test.info().outputPath(file), { [file]: bytes });
    const command = runCommand(folder, [binary, "appset", file], 1);
    await open(page, "appset");
    const started = performance.now();
    await page.locator("input[type=file]").first().setInputFiles(`${folder}/${file}`);
    await page.getByText("That is more than").waitFor();
    rows.push([name, command.ms, command.megabytes, performance.now() - started]);
  }
  printTable("Refusals of files", ["Input", "CLI (ms)", "CLI (MB)", "Page (ms)"], rows);
});
