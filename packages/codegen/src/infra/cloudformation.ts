import { byResourceId, HEADER, type InfraTable, refuseNames } from "./tables.js";

export function refuseDynamicReferences(tables: readonly InfraTable[]): void {
  refuseNames(tables, (name) => name.includes("{{resolve:"), "CloudFormation would take it for a dynamic reference");
}

function resourceOf({ createTable, timeToLive }: InfraTable): object {
  // The resource takes CreateTable's input, except that a stream is on by being there.
  const StreamViewType = createTable.StreamSpecification?.StreamViewType;
  return {
    Type: "AWS::DynamoDB::Table",
    DeletionPolicy: "Retain",
    UpdateReplacePolicy: "Retain",
    Properties: {
      ...createTable,
      StreamSpecification: StreamViewType && { StreamViewType },
      TimeToLiveSpecification: timeToLive?.TimeToLiveSpecification,
    },
  };
}

function outputsOf(id: string, { createTable }: InfraTable): [string, object][] {
  const attributes = createTable.StreamSpecification ? ["Arn", "StreamArn"] : ["Arn"];
  return attributes.map((attribute) => [id + attribute, { Value: { "Fn::GetAtt": [id, attribute] } }]);
}

/** A whole template, in JSON. */
export function printCloudFormation(tables: readonly InfraTable[]): string {
  refuseDynamicReferences(tables);
  const resources = [...byResourceId(tables)];
  const template = {
    AWSTemplateFormatVersion: "2010-09-09",
    Description: HEADER,
    Resources: Object.fromEntries(resources.map(([id, table]) => [id, resourceOf(table)])),
    Outputs: Object.fromEntries(resources.flatMap(([id, table]) => outputsOf(id, table))),
  };
  return `${JSON.stringify(template, undefined, 2)}\n`;
}
