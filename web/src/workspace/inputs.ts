import type { EngineResponse, OpName, OptionsOf, ResultOf, Sides } from "../engine/operations";
import type { Manner, Session } from "../engine/session";
import type { Diagnostic, SourceFile } from "../engine/types/api";

interface Running {
  response: Promise<EngineResponse>;
  unwanted: AbortController;
  waiting: number;
}

const origins = new WeakMap<Diagnostic, Sides>();

/** The files in which a diagnostic's place, and the edits of its fix, are counted. */
export function originOf(diagnostic: Diagnostic): Sides | undefined {
  return origins.get(diagnostic);
}

/** One version of the files, and the way to run an operation on it. */
export class Inputs implements Sides {
  private readonly running = new Map<string, Running>();

  constructor(
    private readonly session: Session,
    readonly files: readonly SourceFile[],
    readonly before?: readonly SourceFile[] | undefined,
  ) {}

  /** Equal requests that overlap in time run once. The promise of one that is aborted may stay pending. */
  readonly run = <Op extends OpName>(
    op: Op,
    options: OptionsOf<Op>,
    { signal, priority }: Manner = {},
  ): Promise<EngineResponse<ResultOf<Op>>> => {
    const key = JSON.stringify([op, options]);
    const known = this.running.get(key);
    const request = known && !known.unwanted.signal.aborted ? known : this.start(key, op, options, priority);
    request.waiting++;
    signal?.addEventListener("abort", () => --request.waiting === 0 && request.unwanted.abort());
    return request.response as Promise<EngineResponse<ResultOf<Op>>>;
  };

  private start<Op extends OpName>(key: string, op: Op, options: OptionsOf<Op>, priority: Manner["priority"]): Running {
    const unwanted = new AbortController();
    const response = this.session.run(op, options, this, { signal: unwanted.signal, priority }).then((answer) => {
      this.running.delete(key);
      for (const diagnostic of answer.diagnostics) origins.set(diagnostic, this);
      return answer;
    });
    const request = { response, unwanted, waiting: 0 };
    this.running.set(key, request);
    return request;
  }
}
