import { useRef, useState } from "preact/hooks";
import type { Result, Step } from "../../engine/types/lab";
import { useStore } from "../../view/context";
import type { Query } from "../../view/query";
import { scriptOf, withoutNote, withScript } from "../../workspace/steps";
import { usePlay } from "./play";

/** The script, and the ways to change it. With the files, it is the lab's whole state. */
export interface LabSession {
  query: Query<Result>;
  script: string;
  commands: string[];
  /** All that has been entered, for the arrow keys: what was undone or not understood too. */
  history: string[];
  /** The lines last entered that the lab did not understand. */
  refused: Refused[];
  canUndo: boolean;
  enter(text: string): void;
  undo(): void;
  empty(): void;
  /** Takes every step again, on the files as they are now. */
  replay(): void;
  complete(line: string): Promise<{ line: string; candidates: string[] }>;
}

export interface Refused {
  step: Step;
  /** How many steps had been taken. */
  after: number;
}

const emptying = "emptying the cluster";

function linesIn(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
}

export function useLabSession(): LabSession {
  const store = useStore();
  const script = scriptOf(store.workspace.value);
  const query = usePlay(script);
  const commands = linesIn(script).map(withoutNote);
  const [history, setHistory] = useState(commands);
  const [refused, setRefused] = useState<Refused[]>([]);
  const turn = useRef(Promise.resolve());

  const lines = (): string[] => linesIn(scriptOf(store.workspace.peek()));
  const change = async (label: string, update: (last: string[]) => string[]): Promise<void> => {
    await store.steps.catchingUp.peek();
    store.change(label, (last) => withScript(last, update(lines())));
  };
  const inTurn = (act: () => Promise<void>): void => {
    turn.current = turn.current.then(() => setRefused([])).then(act);
  };
  // The script is stored and shared as it is, so it takes only the engine's form of a line, which has no credential.
  const admit = async (line: string): Promise<void> => {
    const [step] = (await store.inputs.peek().run("lab", { script: withoutNote(line) })).result?.steps ?? [];
    if (!step) return;
    const after = lines().length;
    if (step.unknown) setRefused((last) => [...last, { step, after }]);
    else await change("the command", (last) => [...last, step.command]);
  };
  const wasEmptied = (): boolean => store.history.last.value?.label === emptying;
  return {
    query,
    script,
    commands,
    history,
    refused,
    canUndo: commands.length > 0 || wasEmptied(),
    enter(text) {
      const entered = linesIn(text);
      setHistory((last) => [...last, ...entered]);
      // Nothing runs after a step that is past a limit, so the new command takes its place.
      const taken = query.result?.halted && !query.pending ? query.result.steps.length - 1 : undefined;
      inTurn(async () => {
        if (taken !== undefined) await change("dropping the step", (last) => last.slice(0, taken));
        for (const line of entered) await admit(line);
      });
    },
    undo: () =>
      inTurn(async () => {
        if (wasEmptied()) store.undo();
        else if (lines().length > 0) await change("taking back the step", (last) => last.slice(0, -1));
      }),
    empty: () =>
      inTurn(async () => {
        if (lines().length === 0) return;
        await change(emptying, () => []);
        store.offerUndo("Emptied the cluster.");
      }),
    replay: () => inTurn(() => change("replaying the steps", (last) => last.map(withoutNote))),
    async complete(line) {
      await turn.current;
      const { result } = await store.inputs.peek().run("lab.complete", { script: lines().join("\n"), line });
      return result ?? { line, candidates: [] };
    },
  };
}
