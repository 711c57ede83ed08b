import type { EngineResponse, OpName, OptionsOf } from "../../engine/operations";
import { Session } from "../../engine/session";
import type { Judgement, JudgeOptions } from "../../engine/types/lab";
import type { Inputs } from "../../shell/inputs";

/** Judges an answer. What the lesson's own module cannot run, it asks the other modules for. */
export async function judge(inputs: Inputs, options: JudgeOptions): Promise<EngineResponse<Judgement>> {
  const first = await inputs.run("lesson.judge", options);
  if (!first.result?.needs.length) return first;
  const session = new Session();
  try {
    const responses = await Promise.all(
      first.result.needs.map(({ op, options, files = [] }) =>
        session.run(op as OpName, options as OptionsOf<OpName>, { files }),
      ),
    );
    const outage = responses.find(({ diagnostics }) => diagnostics[0]?.code.startsWith("engine-"));
    if (outage) return { result: null, diagnostics: outage.diagnostics };
    return await inputs.run("lesson.judge", { ...options, responses });
  } finally {
    session.close();
  }
}
