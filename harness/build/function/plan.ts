// Settles how a solution is called, from what the problem says and what its own source says.

import { InputError, UnsupportedError } from "../../support/errors.js";
import { readSignatures } from "./signatures.js";
import type { CallPlan, FunctionSpec, Signature, ValueType } from "./types.js";
import { baseOf, canBeSupplied } from "./value-types.js";

const known = (type: ValueType | undefined): ValueType | undefined => (type === "any" ? undefined : type);

/** The problem's type wins, except that each solution decides for itself whether it computes in bigints. */
function chooseType(own: ValueType = "any", stated?: ValueType, reference?: ValueType): ValueType {
  const given = known(stated) ?? known(reference) ?? own;
  if (/^(bigint|float)$/.test(baseOf(own))) return own;
  return baseOf(given) === "bigint" && (known(own) || !known(stated)) ? own : given;
}

function merge(name: string, sources: (Partial<Signature> | undefined)[]): CallPlan["signatures"][number] {
  const length = Math.max(...sources.map((source) => source?.parameters?.length ?? 0));
  const takes = Array.from({ length }, (_, at) =>
    chooseType(...sources.map((source) => source?.parameters?.[at]?.type)),
  );
  return { name, takes, returns: chooseType(...sources.map((source) => source?.returns)).replace("float", "number") };
}

function positionOf(
  { inPlace, stated, reference, name }: FunctionSpec,
  own: Signature | undefined,
): number | undefined {
  if (typeof inPlace !== "string") return inPlace ? 0 : undefined;
  const { parameters = [] } = [stated, reference?.[0], own].find((signature) => signature?.parameters) ?? {};
  const position = parameters.findIndex((parameter) => parameter.name === inPlace);
  if (position >= 0) return position;
  throw new InputError(
    `"inPlace" is "${inPlace}", but ${name} has no parameter of that name. Correct it in problem.json.`,
  );
}

/** Throws UnsupportedError where the function needs a type that cannot be supplied. */
export function planCall(file: string, spec: FunctionSpec): CallPlan {
  const { name, stated, reference = [] } = spec;
  const own = readSignatures(file, name);
  const signatures = [...new Set([name, ...[...own, ...reference].map((signature) => signature.name)])].map(
    (wanted) => {
      const [mine, its] = [own, reference].map((list) => list.find((signature) => signature.name === wanted));
      return merge(wanted, [mine, wanted === name ? stated : undefined, its]);
    },
  );
  const { takes, returns } = signatures[0]!;
  const foreign = [...takes, returns].find((type) => !canBeSupplied(type));
  if (foreign)
    throw new UnsupportedError(
      `${file}: ${name} takes or returns a ${baseOf(foreign)}, which tsjudge cannot make from a case. It knows JSON values, ListNode and TreeNode. For other types, give the problem a "driver".`,
    );
  const converts = !/\.[cm]?ts$/i.test(file) && own.some((signature) => signature.returns !== "any");
  const mayWorkInPlace = returns === "any" && !own[0]?.returnsValue;
  return { name, inPlace: positionOf(spec, own[0]), mayWorkInPlace, converts, signatures };
}
