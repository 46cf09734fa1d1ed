export type { Rate, Workload, WorkloadCall, WorkloadEntity, WorkloadRequest } from "./cost/workload.js";
export { type GeneratedFile, type GenerateOptions, type GenerateResult, generate } from "./generate.js";
export { loadModel } from "./load/load-model.js";
