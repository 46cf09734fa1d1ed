import type { Action, Skipped } from "sparsely";
import type { Activity, DbTransaction, IssueKey, Membership } from "../schema.generated.js";

/** The key of an issue in the member's own organisation. */
export const issueKey = (member: Membership, path: Omit<IssueKey, "org">): IssueKey => ({ ...path, org: member.org });

/** An entry for the feed. It goes in the transaction of its change, so there is never one without the other. */
export function record(tx: DbTransaction, member: Membership, action: Activity["action"], issue: IssueKey): Action {
  const subject = `${issue.project}#${issue.number}`;
  return tx.Activity.create({ org: member.org, actor: member.username, action, subject });
}

/** Fails the transaction if the assignee is not a member. */
export function checkAssignee(tx: DbTransaction, org: string, assignee: string | null | undefined): Action | Skipped {
  return assignee && tx.Membership.check({ org, username: assignee });
}

/** An issue, or a row of an index, for JSON, which has no sets. */
export function show<Row extends { labels: Set<string> }>(issue: Row): Omit<Row, "labels"> & { labels: string[] } {
  return { ...issue, labels: [...issue.labels].sort() };
}
