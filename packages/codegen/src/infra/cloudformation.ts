import type { CreateTableCommandInput } from "@aws-sdk/client-dynamodb";
import { Names, pascalCase } from "../text.js";

/** A table as every form of infrastructure starts from it. */
export interface TableResource {
  /** From the declared name, so that it is the same in every stage. */
  readonly id: string;
  readonly input: CreateTableCommandInput;
  readonly ttl: string | undefined;
}

/** Gives declared table names identifiers that every form accepts, no two alike. */
export function resourceIds(): (declared: string) => string {
  const names = new Names();
  return (declared) => names.claim(`${pascalCase(declared).replace(/^(?=\d)/, "The")}Table`);
}

/** The properties of an AWS::DynamoDB::Table. */
export function propertiesOf({ input: { StreamSpecification: stream, ...same }, ttl }: TableResource): object {
  return {
    ...same,
    ...(stream && { StreamSpecification: { StreamViewType: stream.StreamViewType } }),
    ...(ttl !== undefined && { TimeToLiveSpecification: { AttributeName: ttl, Enabled: true } }),
  };
}

/** A template whose tables outlive their stack. */
export function cloudFormation(tables: readonly TableResource[]): string {
  const resources = tables.map((table) => [
    table.id,
    {
      Type: "AWS::DynamoDB::Table",
      DeletionPolicy: "Retain",
      UpdateReplacePolicy: "Retain",
      Properties: propertiesOf(table),
    },
  ]);
  return `${JSON.stringify({ AWSTemplateFormatVersion: "2010-09-09", Resources: Object.fromEntries(resources) }, undefined, 2)}\n`;
}
