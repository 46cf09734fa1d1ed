export { apply } from "./apply.js";
export {
  type Rewrite,
  type RewriteFunctions,
  type RewrittenItem,
  rewrite,
  type StoredAttributes,
} from "./items/rewrite.js";
export type * from "./options.js";
export { plan } from "./plan.js";
export type * from "./results.js";
export { verify } from "./verify.js";
