export type { ClientConfig } from "./adapters/client-config.js";
export type { ClientOptions } from "./adapters/sdk-client.js";
export { createEmulator, type Emulator } from "./emulator.js";
export type { InputOf, OperationName, OutputOf, StreamOperationName, TableOperationName } from "./operation-types.js";
export type { EmulatorOptions } from "./settings.js";
export type { Fault, Hold, HoldOptions, InjectedFault, RequestFilter } from "./simulation/faults.js";
export type { Meter, MeterReport, PartitionUsage, StoreUsage, TableUsage, Usage } from "./simulation/meter.js";
