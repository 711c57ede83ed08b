/** The engine's own limits, checked here first so that a refused folder is never read. */
const maxBytes = 64 << 20;
const maxFiles = 50_000;

export function isClutter(path: string): boolean {
  return /(^|\/)(\.git|node_modules|__MACOSX|\.DS_Store)(\/|$)/.test(path);
}

export function checkSize(files: number, bytes: number): void {
  const hint = "Open only the folder that holds the manifests.";
  if (files > maxFiles) throw new Error(`That is more than ${maxFiles.toLocaleString("en")} files. ${hint}`);
  if (bytes > maxBytes) throw new Error(`That is more than ${maxBytes >> 20} MB. ${hint}`);
}
