import type { Study } from "../cost/study.js";
import { modelAdvice } from "./model-advice.js";
import { workloadAdvice } from "./workload-advice.js";

/** Something that a reviewer of the design should know. */
export interface Advice {
  /** Its kind, such as "constant-partition". */
  readonly rule: string;
  /** A warning is likely a mistake. A note is a trade-off. */
  readonly level: "warning" | "note";
  readonly title: string;
  readonly detail: string;
  /** Empty if it is about a whole table or index. */
  readonly entities: readonly string[];
}

/** All advice, warnings first. */
export function adviceFor(study: Study): Advice[] {
  const all = [...modelAdvice(study), ...workloadAdvice(study.estimate)];
  return ["warning", "note"].flatMap((level) => all.filter((it) => it.level === level));
}
