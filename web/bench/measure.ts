import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

export function percentile(samples: number[], rank: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((rank / 100) * samples.length) - 1];
}

export function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  const cell = (value: string | number): string =>
    typeof value === "number" ? Math.round(value).toLocaleString("en") : value;
  const lines = [header, header.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`);
  console.log(`\n## ${title}\n\n${lines.join("\n")}\n`);
}

export interface Cost {
  ms: number;
  megabytes: number;
}

/** One run of a whole command. The peak memory comes from time(1), since a child of Node starts with Node's. */
export function runCommand(cwd: string, command: string[], wantStatus = 0): Cost {
  if (!existsSync("/usr/bin/time")) throw new Error("the benchmarks need /usr/bin/time: apt-get install time");
  const isMac = process.platform === "darwin";
  const started = performance.now();
  const { status, stderr } = spawnSync("/usr/bin/time", [isMac ? "-l" : "-v", ...command], {
    cwd,
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ms = performance.now() - started;
  if (status !== wantStatus) throw new Error(`${command.join(" ")} exited with ${status}: ${stderr.slice(0, 500)}`);
  const peak = Number(/^.*maximum resident set size.*$/im.exec(stderr)?.[0].replace(/\D/g, ""));
  return { ms, megabytes: (isMac ? peak : peak * 1024) / 1e6 };
}

/** The median cost of each command. They take turns, so that a slow spell of the machine hits them alike. */
export function medians(runs: number, commands: (() => Cost)[]): Cost[] {
  const rounds = Array.from({ length: runs }, () => commands.map((command) => command()));
  return commands.map((_, at) => ({
    ms: percentile(
      rounds.map((round) => round[at].ms),
      50,
    ),
    megabytes: percentile(
      rounds.map((round) => round[at].megabytes),
      50,
    ),
  }));
}
