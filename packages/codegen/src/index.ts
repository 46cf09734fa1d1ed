export type { Rate, Workload, WorkloadCall, WorkloadEntity, WorkloadRequest } from "./cost/workload.js";
export { type GeneratedFile, type GenerateOptions, type GenerateResult, generate } from "./generate.js";
export { type InfraFormat, type InfraOptions, infrastructure } from "./infra/infrastructure.js";
export { loadModel } from "./load/load-model.js";
