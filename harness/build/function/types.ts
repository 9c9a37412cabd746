/**
 * A type as the judge knows it: `number`, `float`, `bigint`, `string`, `boolean`, `ListNode`, `TreeNode`, `void` or `any`, with
 * `[]` for each level of lists. The name of a type that cannot be supplied, such as `_Node`, stays as it is.
 */
export type ValueType = string;

export interface Parameter {
  name: string;
  type: ValueType;
}

/** Of a function, a constructor or a method. A constructor goes by its class's name. */
export interface Signature {
  name: string;
  parameters: Parameter[];
  returns: ValueType;
  /** Its own body has a `return` with a value. */
  returnsValue?: boolean;
}

/** What a problem knows of the function or class that its solutions define. */
export interface FunctionSpec {
  name: string;
  /** The result is this argument after the call: the first, or the one with this name. */
  inPlace?: boolean | string;
  /** What problem.json says. */
  stated?: Partial<Pick<Signature, "parameters" | "returns">>;
  /** What the reference solution's source says. */
  reference?: Signature[];
}

/** How one solution is called. It is compiled into the program. */
export interface CallPlan {
  name: string;
  /** The position of the argument that is the result. */
  inPlace?: number;
  /** No source says what it returns, and this one has no `return` with a value. It may well work in place. */
  mayWorkInPlace?: boolean;
  /**
   * The source has LeetCode's template, in a language that checks no types. The site then converts a result to the type
   * that is declared there, so 1 is true and ["2"] is [2].
   */
  converts?: boolean;
  /** The function's or the constructor's, and then the methods'. */
  signatures: { name: string; takes: ValueType[]; returns: ValueType }[];
}
