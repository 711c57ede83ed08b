import type { Bytes } from "./bytes";
import { failure, type ModuleName, moduleOf } from "./operations.ts";

/** An operation that one module needs of another. */
export interface AskedCall {
  op: string;
  before?: boolean;
}

export interface Delivery {
  key: string;
  before: boolean | undefined;
  /** It may hold credentials, so it goes nowhere but to the module that asked. */
  answer: Bytes;
}

/** What a module is to run: a caller's operation, or a call of another module. */
export type Task = ({ op: string; options: unknown } | { asked: AskedCall }) & { answers?: readonly Delivery[] };

/** Runs a task in a module, on the caller's files, and returns its reply as UTF-8 JSON. */
export type Send = (module: ModuleName, task: Task) => Promise<Bytes>;

/** Each round goes one level deeper into Applications that make Applications. */
const mostRounds = 100;

const decoder = new TextDecoder();

/** Runs a task to its end: whatever its module cannot run is forwarded to the module that can, and it is asked again. */
export async function settle(send: Send, module: ModuleName, task: Task): Promise<Bytes> {
  let answers: Delivery[] = [];
  for (let round = 0; round < mostRounds; round++) {
    const reply = await send(module, { ...task, answers });
    if (!decoder.decode(reply.subarray(0, 10)).includes('"pending"')) return reply;
    const { pending } = JSON.parse(decoder.decode(reply)) as { pending: { key: string; call: AskedCall }[] };
    answers = await Promise.all(
      pending.map(async ({ key, call }) => ({
        key,
        before: call.before,
        answer: await settle(send, moduleOf(call.op), { asked: call }),
      })),
    );
  }
  return failed("limit-exceeded", `the answer needs more than ${mostRounds} rounds of builds`, "Give fewer files.");
}

/** A reply for when the engine itself could not give one. */
export function failed(code: string, message: string, hint: string): Bytes {
  return new TextEncoder().encode(`${JSON.stringify(failure(code, message, hint))}\n`);
}
