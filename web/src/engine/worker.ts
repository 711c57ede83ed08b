import type { FromWorker, ToWorker } from "./messages";
import { type RunningModule, startModule } from "./module";

let running: Promise<RunningModule> | undefined;

function send(message: FromWorker, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data.kind === "start") running = startModule(data.compiled);
    const module = await running;
    if (data.kind === "close") module?.close(data.workspace);
    if (data.kind === "run" && module) {
      const json = module.run(data.call);
      send({ kind: "answer", json }, [json.buffer]);
    }
  } catch (error) {
    send({ kind: "crash", message: String(error) });
  }
};
