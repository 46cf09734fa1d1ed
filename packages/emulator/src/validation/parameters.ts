import { validationError } from "../errors.js";
import { COMPARISON_OPERATORS } from "../expressions/legacy.js";
import { tableNameOf } from "../storage/definition.js";
import { isRecord } from "../values/decode.js";
import {
  attributes,
  boolean,
  list,
  map,
  oneOf,
  report,
  required,
  type Shape,
  string,
  struct,
  throwProblems,
} from "./shape.js";

// The parameters that several operations share.

/** The name of a table or an index. */
export const resourceName: Shape = string({ min: 3, max: 255 }, "[a-zA-Z0-9_.-]+");

const notEmpty = string({ min: 1 });

/** A table's name or ARN. AWS reports a fault in it before, and apart from, all others. */
export const tableName: Shape = required((value, path) => {
  if (typeof value === "string" && tableNameOf(value) !== value) return value;
  const problems: string[] = [];
  (value === "" ? notEmpty : resourceName)(value, path, problems);
  throwProblems(problems);
  return value;
});

/** The request of an operation on a table itself, which has its own message for a missing name. */
export function tableRequest(members: Readonly<Record<string, Shape>> = {}): Shape {
  const shape = struct({ TableName: tableName, ...members });
  return (value, path, problems) => {
    if (isRecord(value) && value.TableName == null) {
      throw validationError("The parameter 'TableName' is required but was not present in the request");
    }
    return shape(value, path, problems);
  };
}

/** The RequestItems of a batch. */
export function requestItems(operation: string, perTable: (table: string, all: unknown) => Shape): Shape {
  return required((value, path, problems) => {
    const byTable = attributes(value, path, problems) as Record<string, unknown>;
    const names = Object.keys(byTable).filter((name) => byTable[name] !== undefined);
    if (names.length === 0) throw validationError(`The requestItems parameter is required for ${operation}`);
    if (names.some((name) => !/^[\w.-]{3,255}$/.test(tableNameOf(name)))) {
      const rules =
        "Member must have length less than or equal to 255, Member must have length greater than or equal to 3, Member must satisfy regular expression pattern: [a-zA-Z0-9_.-]+";
      report(problems, value, path, `Map keys must satisfy constraint: [${rules}]`);
    }
    return Object.fromEntries(
      names.map((name) => [name, perTable(name, value)(byTable[name], `${path}.${name}.member`, problems)]),
    );
  });
}

/** The name of a key or projected attribute. */
export const attributeName: Shape = string({ min: 1, max: 255 });

/** ReturnConsumedCapacity. */
export const returnConsumedCapacity: Shape = oneOf("INDEXES", "TOTAL", "NONE");

/** ReturnItemCollectionMetrics. */
export const returnItemCollectionMetrics: Shape = oneOf("SIZE", "NONE");

/** ReturnValuesOnConditionCheckFailure. */
export const returnOnFailure: Shape = oneOf("ALL_OLD", "NONE");

const comparisonOperator = oneOf(...COMPARISON_OPERATORS);
const conditionalOperator = oneOf("OR", "AND");
const expressionNames = map(string());

/** KeyConditions, QueryFilter or ScanFilter. */
export const legacyConditions: Shape = map(
  struct({ AttributeValueList: list(attributes), ComparisonOperator: required(comparisonOperator) }),
);

/** What an action of a transaction has for its condition. */
export const CONDITION = {
  ConditionExpression: string(),
  ExpressionAttributeNames: expressionNames,
  ExpressionAttributeValues: attributes,
  ReturnValuesOnConditionCheckFailure: returnOnFailure,
};

/** What PutItem, UpdateItem and DeleteItem share. */
export const WRITE = {
  ReturnConsumedCapacity: returnConsumedCapacity,
  ReturnItemCollectionMetrics: returnItemCollectionMetrics,
  ReturnValues: oneOf("ALL_NEW", "UPDATED_OLD", "ALL_OLD", "NONE", "UPDATED_NEW"),
  Expected: map(
    struct({
      Value: attributes,
      Exists: boolean,
      ComparisonOperator: comparisonOperator,
      AttributeValueList: list(attributes),
    }),
  ),
  ConditionalOperator: conditionalOperator,
  ...CONDITION,
};

/** What every read has for its projection. */
export const PROJECTION = { ProjectionExpression: string(), ExpressionAttributeNames: expressionNames };

/** What every read outside a transaction shares. */
export const READ = {
  AttributesToGet: list(string(), { min: 1 }),
  ConsistentRead: boolean,
  ...PROJECTION,
};

/** What Query and Scan share. */
export const PAGE = {
  ReturnConsumedCapacity: returnConsumedCapacity,
  IndexName: resourceName,
  Select: oneOf("SPECIFIC_ATTRIBUTES", "COUNT", "ALL_ATTRIBUTES", "ALL_PROJECTED_ATTRIBUTES"),
  ConditionalOperator: conditionalOperator,
  ExclusiveStartKey: attributes,
  FilterExpression: string(),
  ExpressionAttributeValues: attributes,
  ...READ,
};
