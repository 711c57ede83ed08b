import type { Page } from "@playwright/test";

/** Has each worker keep its module's memory where `engineMegabytes` can read it. Call it before the page opens. */
export async function watchEngineMemory(page: Page): Promise<void> {
  await page.context().route("**/assets/worker-*.js", async (route) => {
    const spy = `{ const { instantiate } = WebAssembly;
      WebAssembly.instantiate = (...parts) => instantiate(...parts).then((made) => ((self.memory = made.exports.mem), made)); }`;
    const response = await route.fetch();
    await route.fulfill({ response, body: spy + (await response.text()) });
  });
}

/** WebAssembly memory never shrinks, so this is also its peak. */
export async function engineMegabytes(page: Page): Promise<number> {
  const sizes = await Promise.all(
    page.workers().map((worker) => worker.evaluate<number>("self.memory.buffer.byteLength")),
  );
  return sizes.reduce((total, size) => total + size, 0) / 1e6;
}

export async function heapMegabytes(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  return (await session.send("Runtime.getHeapUsage")).usedSize / 1e6;
}

/** The milliseconds from the key or paste that `act` makes until the frame with its answer has been painted. */
export async function timeToResult(page: Page, act: () => Promise<void>): Promise<number> {
  const timing = await page.evaluateHandle(() => {
    let started = 0;
    const start = (event: Event): void => {
      started = event.timeStamp;
    };
    for (const type of ["keydown", "paste"]) {
      addEventListener(type, start, { capture: true, once: true });
    }
    const painted = new Promise<number>((resolve) => {
      const observer = new MutationObserver(() => {
        if (document.querySelector("[aria-busy=true]")) return;
        observer.disconnect();
        // A task that is queued in a frame's callback runs once that frame is drawn.
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
      });
      observer.observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
    });
    return { painted };
  });
  await act();
  return timing.evaluate(({ painted }) => painted).finally(() => timing.dispose());
}
