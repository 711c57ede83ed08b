/** How many UTF-16 units of a line come before a column. The engine counts code points, from 1. */
export function unitsBefore(line: string, column: number): number {
  let units = 0;
  for (let seen = 1; seen < column && units < line.length; seen++) {
    units += (line.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return units;
}

export function offsetAt(text: string, line: number, column: number): number {
  let start = text.startsWith("\ufeff") ? 1 : 0;
  for (let number = 1; number < line; number++) {
    const end = text.indexOf("\n", start);
    if (end < 0) return text.length;
    start = end + 1;
  }
  const end = text.indexOf("\n", start);
  return start + unitsBefore(text.slice(start, end < 0 ? undefined : end).replace(/\r$/, ""), column);
}

/** The one stretch in which two texts differ, so that replacing it keeps the cursor and the scroll position. */
export function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  let tail = 0;
  while (from < shorter && old[from] === text[from]) from++;
  while (from + tail < shorter && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}
