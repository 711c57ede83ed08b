import type { AskedCall, Task } from "./ask";
import type { Bytes } from "./bytes";
import type { Sides } from "./operations";
import type { Limits, Role, SourceFile } from "./types/api";

interface Listed {
  name: string;
  role: Role | undefined;
  /** Which of the call's contents is this file's, from 1. With 0 the module keeps what it has. */
  sent: number;
}

/** A request as wasm/internal/bridge takes it. A side that is left out is as it was. */
export interface Call {
  workspace: number;
  op?: string;
  options?: unknown;
  asked?: AskedCall;
  answers: { key: string; before: boolean | undefined; sent: number }[];
  limits: Limits | undefined;
  files: Listed[] | undefined;
  before: Listed[] | undefined;
  contents: Content[];
}

type Content = SourceFile | Bytes;

const none: readonly SourceFile[] = [];

/** Remembers what one workspace in a module holds, so that a call carries only what changed. */
export class Mirror {
  private files = none;
  private before = none;

  constructor(
    private readonly workspace: number,
    private readonly limits?: Limits,
  ) {}

  call({ answers: delivered = [], ...task }: Task, sides: Sides): Call {
    const contents: Content[] = [];
    const answers = delivered.map(({ key, before, answer }) => ({ key, before, sent: contents.push(answer) }));
    const files = listChanges(this.files, sides.files, contents);
    const before = listChanges(this.before, sides.before ?? none, contents);
    this.files = sides.files;
    this.before = sides.before ?? none;
    return { ...task, workspace: this.workspace, answers, limits: this.limits, files, before, contents };
  }
}

function listChanges(
  held: readonly SourceFile[],
  wanted: readonly SourceFile[],
  contents: Content[],
): Listed[] | undefined {
  if (held === wanted) return undefined;
  const byName = new Map(held.map((file) => [file.name, file]));
  return wanted.map((file) => {
    const kept = byName.get(file.name);
    const same = kept !== undefined && kept.text === file.text && kept.base64 === file.base64;
    return { name: file.name, role: file.role, sent: same ? 0 : contents.push(file) };
  });
}
