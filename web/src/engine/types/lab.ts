// Code generated from the Go types by `make types`. DO NOT EDIT.

import type { Diagnostic, Position, SourceFile } from "./api";

export interface Operations {
  "lab": { options: Options; result: Result };
  "lab.complete": { options: CompleteOptions; result: Completion };
  "lab.keep": { options: KeepOptions; result: Kept };
  "lesson": { options: Record<string, never>; result: Lessons };
  "lesson.check": { options: Record<string, never>; result: Keys };
  "lesson.judge": { options: JudgeOptions; result: Judgement };
}

/** CompleteOptions is a line being typed after a script. */
export interface CompleteOptions {
  script?: string;
  /** up to the cursor */
  line?: string;
}

/** Completion is what the Tab key does. */
export interface Completion {
  /** taken as far as the candidates agree */
  line: string;
  candidates: string[];
}

/** DeploymentView is a Deployment in a [Picture]. */
export interface DeploymentView {
  name: string;
  selector: string;
  replicas: number;
  ready: number;
  /** why its rollout is not complete */
  stalled?: string;
  /** the latest revision first */
  replicaSets: ReplicaSetView[];
}

/** Event is one thing that a controller did, or pointedly did not do, and why. */
export interface Event {
  /** ReplicaSet web-5d9c7b6f4 */
  actor: string;
  /** released Pod web-5d9c7b6f4-x2v9q */
  action: string;
  /** it no longer matches the selector: app is held, not web */
  reason: string;
}

/** Exercise is one step of a lesson: a prediction, which has choices, or a task, which has a blank or a file to fix. */
export interface Exercise {
  position: Position;
  text?: string;
  question: string;
  reason: string;
  hint?: string;
  /** as docs/lessons.md lists them */
  tool: string;
  /** what the tool is given: a selector, a script, or the name of something */
  input: string;
  pods: Labelled[];
  nodes: Labelled[];
  /** the step's own, then the lesson's */
  files: SourceFile[];
  /** the file of which a task's answer is a mended version */
  fix?: string;
  choices: string[];
  /** more than one choice may be right */
  several?: boolean;
  /** Right and Wrong are the teacher's own answers, for checking the lesson. A task shows the first right one on request. */
  right: string[][];
  wrong: string[][];
}

/** Finding is the engine's verdict on one object. */
export interface Finding {
  name: string;
  yes: boolean;
  reason: string;
}

/** JudgeOptions is an answer to one step of a lesson. */
export interface JudgeOptions {
  /** the lesson; the default is the workspace's first file */
  file?: string;
  /** counted from 0 */
  step?: number;
  /** a prediction's choices, or a task's one text */
  answer?: string[];
}

/** Judgement says whether an answer is right, and shows what the engine did. */
export interface Judgement {
  correct: boolean;
  feedback: string;
  findings: Finding[];
  /** what was generated */
  yaml?: string;
  lab?: Result;
  /** the engine's errors and warnings, on the step's own files */
  problems: Diagnostic[];
}

/** KeepOptions is a script that was played on the workspace's earlier side. */
export interface KeepOptions {
  script?: string;
}

/** Kept is a script whose steps still do what they did, once the files in Copies have been copied. */
export interface Kept {
  script: string;
  folder: string;
  /** files of the earlier side, each to go under Folder by the same name */
  copies: string[];
}

/** Key is how one lesson's own answers fare. */
export interface Key {
  id: string;
  file: string;
  steps: number;
  right: Score;
  wrong: Score;
}

/** Keys is the answer of [CheckLessons]. */
export interface Keys {
  lessons: Key[];
}

/** Labelled is a Pod or a Node of which only the labels matter. A Pod's name may be NAMESPACE/NAME. */
export interface Labelled {
  name: string;
  labels: Record<string, string>;
  /** as kubectl taint takes them */
  taints?: string[];
}

/** Lesson is a few steps on one topic. All its text is plain, but for `code` between backticks. */
export interface Lesson {
  /** the file's name, without folder, leading number and extension */
  id: string;
  file: string;
  title: string;
  summary: string;
  /** its author's estimate */
  minutes?: number;
  steps: Exercise[];
}

/** Lessons are those that could be read, in the order of their files. */
export interface Lessons {
  lessons: Lesson[];
}

/** NodeView is a Node in a [Picture]. */
export interface NodeView {
  name: string;
  labels: Record<string, string>;
  /** as kubectl taint takes them */
  taints: string[];
  cordoned?: boolean;
  pods: number;
  /** the cluster began with it, and it is unchanged */
  plain?: boolean;
}

/** Options says what to play. */
export interface Options {
  /** Script is the commands. To undo a step, play the script without its last line. */
  script?: string;
  /** File names a file of the workspace to play in place of Script. Paths are then relative to its folder, and each failed step is also a diagnostic. */
  file?: string;
  /** States adds the cluster's state to each step. */
  states?: boolean;
  /** RevealSecrets puts the values that Pods took from Secrets in those states. */
  revealSecrets?: boolean;
}

/** Picture is the cluster as a page draws it. It holds no value from a Secret. */
export interface Picture {
  deployments: DeploymentView[];
  /** those with no owner */
  replicaSets: ReplicaSetView[];
  /** those with no owner */
  pods: PodView[];
  services: ServiceView[];
  /** ConfigMaps, then Secrets */
  sources: SourceView[];
  nodes: NodeView[];
}

/** PodView is a Pod in a [Picture]. */
export interface PodView {
  name: string;
  labels: Record<string, string>;
  status: string;
  node?: string;
  /** why it is not ready */
  waiting?: string;
  env: Variable[];
  /** a Pod that started now would have another environment */
  stale?: boolean;
  /** the last step created it */
  new?: boolean;
}

/** ReplicaSetView is a ReplicaSet in a [Picture]. */
export interface ReplicaSetView {
  name: string;
  selector: string;
  replicas: number;
  revision?: number;
  /** it has its Deployment's template */
  current?: boolean;
  uses: UseView[];
  pods: PodView[];
}

/** Result is what happened, and the cluster at the end. */
export interface Result {
  steps: Step[];
  picture: Picture;
  /** Halted says that the last of the steps is past a limit. It had no effect, and none after it was run. */
  halted?: boolean;
}

/** Score is how many of a lesson's right answers, or of its wrong ones, the engine takes to be so. */
export interface Score {
  played: number;
  agreed: number;
}

/** ServiceView is a Service in a [Picture]. */
export interface ServiceView {
  name: string;
  selector: string;
  /** names of Pods */
  endpoints: string[];
  /** how their number moved during the last step */
  trail: number[];
}

/** SourceView is a ConfigMap or Secret in a [Picture]. */
export interface SourceView {
  kind: string;
  name: string;
  immutable?: boolean;
  data: Variable[];
}

/** State sums the cluster up without any generated name, so that it can be compared with a real one. */
export interface State {
  /** by label set, without pod-template-hash */
  pods: Record<string, number>;
  /** Pods with no controller */
  unowned: number;
  /** by Deployment: the replicas of each, ascending */
  replicaSets: Record<string, number[]>;
  /** by Service */
  endpoints: Record<string, number>;
  configMaps: string[];
  secrets: string[];
  /** by Deployment: what its oldest started Pod started with */
  env: Record<string, Record<string, string>>;
}

/** Step is one command, and what came of it. */
export interface Step {
  line: number;
  /** with a placeholder for each credential */
  command: string;
  /** Earlier is the folder that has the files as they were when the step was taken, if they have changed since. */
  earlier?: string;
  ok: boolean;
  output?: string;
  error?: string;
  hint?: string;
  /** the line is no command that the lab has */
  unknown?: boolean;
  events: Event[];
  state?: State;
}

/** UseView is a ConfigMap or Secret that a Pod template names. */
export interface UseView {
  kind: string;
  name: string;
  /** it is needed, and does not exist */
  missing?: boolean;
}

/** Variable is one entry in a container's environment. */
export interface Variable {
  name: string;
  /** "" if it is from a Secret */
  value: string;
  /** ConfigMap settings */
  source?: string;
  secret?: boolean;
}
