/** The operators that any field takes. */
export interface Comparison<T> {
  readonly eq?: T;
  /** Also true where the field is absent. */
  readonly ne?: T;
  /** An empty list is false. */
  readonly in?: readonly T[];
  readonly exists?: boolean;
}

/** A range of a sort key's field. Bounds can be combined. */
export interface Range<T> {
  readonly eq?: T;
  readonly lt?: NonNullable<T>;
  readonly lte?: NonNullable<T>;
  readonly gt?: NonNullable<T>;
  readonly gte?: NonNullable<T>;
  /** Includes both ends. */
  readonly between?: readonly [low: NonNullable<T>, high: NonNullable<T>];
}

/** A range of a sort key's string or bytes field. */
export interface TextRange<T, Fragment = string> extends Range<T> {
  readonly beginsWith?: Fragment;
}

/** The operators of a number, bigint or date. */
export interface OrderedComparison<T> extends Comparison<T>, Range<T> {}

/** The operators of a string or bytes. */
export interface TextComparison<T, Fragment = string> extends Comparison<T>, TextRange<T, Fragment> {
  readonly contains?: Fragment;
}

/** The operators of an array or a set. */
export interface ListComparison<T, Element> extends Comparison<T> {
  readonly contains?: Element;
}

/** A value, or operators. */
export type ValueCondition<T> = T | Comparison<T>;

/** A number, bigint or date, or operators. */
export type OrderedCondition<T> = T | OrderedComparison<T>;

/** A string or bytes, or operators. */
export type TextCondition<T, Fragment = string> = T | TextComparison<T, Fragment>;

/** An array or a set, or operators. */
export type ListCondition<T, Element> = T | ListComparison<T, Element>;

declare const refused: unique symbol;

/** A type that no value has. The compiler's error then shows the reason. */
export interface Refused<Reason extends string> {
  readonly [refused]: Reason;
}

/** Fields that cannot be given here, even through a variable. */
export type Without<Name extends string, Reason extends string> = { readonly [Field in Name]?: Refused<Reason> };

/** What `and` and `or` skip, so that `status && { status }` is an optional filter. */
export type Skipped = false | 0 | 0n | "" | null | undefined;

/** Joins conditions. */
export interface Logic<Condition> {
  readonly and?: readonly (Condition | Skipped)[];
  /** False if no condition is left in it. */
  readonly or?: readonly (Condition | Skipped)[];
  readonly not?: Condition;
}
