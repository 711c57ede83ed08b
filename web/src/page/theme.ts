const key = "genscope-theme";
const systemIsDark = (): boolean => matchMedia("(prefers-color-scheme: dark)").matches;

function apply(theme: string | null): void {
  document.documentElement.style.colorScheme = theme ?? "";
}

export function restoreTheme(): void {
  try {
    apply(localStorage.getItem(key));
  } catch {
    // Storage is off, so the system's theme stands.
  }
}

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const chosen = document.documentElement.style.colorScheme ? null : systemIsDark() ? "light" : "dark";
  apply(chosen);
  try {
    if (chosen) localStorage.setItem(key, chosen);
    else localStorage.removeItem(key);
  } catch {
    // It lasts until the tab is closed.
  }
}
