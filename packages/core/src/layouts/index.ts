export type { Layout } from "../model/layout.js";
export { type ElectroDbIndex, type ElectroDbOptions, electrodb } from "./electrodb.js";
export { type HandWrittenOptions, handWritten } from "./hand-written.js";
export { type OneTableOptions, onetable } from "./onetable.js";
export { type ToolboxOptions, toolbox } from "./toolbox.js";
