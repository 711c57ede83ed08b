import { useRef, useState } from "preact/hooks";
import type { Result, Step } from "../../engine/types/lab";
import { useInputs, useOption } from "../../view/context";
import type { Query } from "../../view/query";
import { usePlay } from "./play";

/** The script, which is the lab's whole state, and the ways to change it. */
export interface LabSession {
  query: Query<Result>;
  commands: string[];
  /** All that has been entered, for the arrow keys: what was undone or not understood too. */
  history: string[];
  /** The last line, if the lab did not understand it. */
  rejected: Step | undefined;
  enter(text: string): void;
  undo(): void;
  restart(): void;
  complete(line: string): Promise<{ line: string; candidates: string[] }>;
}

function commandsIn(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
}

export function useLabSession(): LabSession {
  const inputs = useInputs();
  const [script, setScript] = useOption("script", "");
  const query = usePlay(script);
  const commands = commandsIn(script);
  const [history, setHistory] = useState(commands);
  const [rejected, setRejected] = useState<Step>();
  const turn = useRef(Promise.resolve());
  const latest = useRef(commands);
  const rendered = useRef(script);
  if (rendered.current !== script) [rendered.current, latest.current] = [script, commands];

  const change = (update: (last: string[]) => string[]): void => {
    latest.current = update(latest.current);
    setScript(latest.current.join("\n"));
    setRejected(undefined);
  };
  const inTurn = (act: () => void | Promise<void>): void => {
    turn.current = turn.current.then(act);
  };
  // The script is stored and shared as it is, so a line such as `create secret --from-literal` must not get into it.
  const admit = async (command: string): Promise<void> => {
    const step = (await inputs.run("lab", { script: command })).result?.steps[0];
    if (step?.unknown) setRejected(step);
    else change((last) => [...last, command]);
  };
  return {
    query,
    commands,
    history,
    rejected,
    enter(text) {
      const entered = commandsIn(text);
      setHistory((last) => [...last, ...entered]);
      // Nothing runs after a step that is past a limit, so the new command takes its place.
      const taken = query.result?.halted && !query.pending ? query.result.steps.length - 1 : undefined;
      if (taken !== undefined) inTurn(() => change((last) => last.slice(0, taken)));
      for (const command of entered) inTurn(() => admit(command));
    },
    undo: () => inTurn(() => change((last) => last.slice(0, -1))),
    restart: () => inTurn(() => change(() => [])),
    async complete(line) {
      await turn.current;
      const options = { script: latest.current.join("\n"), line };
      return (await inputs.run("lab.complete", options)).result ?? { line, candidates: [] };
    },
  };
}
