/** Claims a saved workspace for this tab, and gives the way to let it go, or undefined if another tab has it open. */
export function claim(id: string): Promise<(() => void) | undefined> {
  return new Promise((answer) => {
    const unguarded = (): void => answer(() => undefined); // the revision still keeps tabs from overwriting each other
    if (!navigator.locks) return unguarded();
    navigator.locks
      .request(`genscope ${id}`, { ifAvailable: true }, (lock) =>
        lock ? new Promise<void>((release) => answer(release)) : answer(undefined),
      )
      .catch(unguarded);
  });
}
