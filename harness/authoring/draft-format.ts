// A format for a function problem that has none, so that a search can start at once.

import path from "node:path";
import { planCall } from "../build/function/plan.js";
import { readSignatures } from "../build/function/signatures.js";
import type { FunctionSpec } from "../build/function/types.js";
import { type Draft, draftArguments, draftCalls, type Typed } from "../format/draft/draft.js";
import { CannotDraft } from "../format/draft/fields.js";
import type { ReadyProblem } from "../judge/io/io.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { isFile, statOf, writeAtomically } from "../support/files.js";
import { hashBytes } from "../support/hash.js";
import { isListOfCalls, type Json, NotJson, parseArguments } from "../support/json-values.js";
import { readText } from "../support/saved-text.js";
import { plural } from "../support/text.js";
import { describeNotJson } from "../support/value-text.js";

const MOST_CASES = 50;
const LARGEST_CASE_BYTES = 1 << 20;

/** Cases that a search saved follow earlier guesses, so they say nothing of the problem. */
function examplesOf({ cases }: ReadyProblem): Json[][] {
  const usable = cases.filter(
    ({ name, input }) => !/^cases\/(stress|slowest)-/.test(name) && statOf(input)!.size <= LARGEST_CASE_BYTES,
  );
  return usable.slice(0, MOST_CASES).map(({ input }) => {
    try {
      return parseArguments(readText(input));
    } catch (error) {
      throw error instanceof NotJson ? new InputError(`${input}:${error.line}: ${describeNotJson(error)}.`) : error;
    }
  });
}

/** The names and types of the parameters, from whichever source has them. */
function signaturesOf(spec: FunctionSpec, file: string, against: string | undefined): [Typed, ...Typed[]] {
  const reference = spec.reference?.length ? spec.reference : against ? readSignatures(against, spec.name) : [];
  const named = [{ name: spec.name, ...spec.stated }, ...reference, ...readSignatures(file, spec.name)];
  return planCall(file, { ...spec, reference }).signatures.map(({ name, takes }) => {
    const { parameters } = named.find((other) => other.name === name && other.parameters) ?? {};
    return {
      name,
      parameters: takes.slice(0, parameters?.length).map((type, at) => ({ name: parameters?.[at]?.name ?? "", type })),
    };
  }) as [Typed, ...Typed[]];
}

function draftFor(signatures: [Typed, ...Typed[]], examples: Json[][], isLarge: boolean): Draft {
  const calls = examples.filter((values) => isListOfCalls(values, signatures[0].name));
  const isClass = examples.length > 0 ? calls.length > 0 : signatures.length > 1;
  return isClass ? draftCalls(signatures, calls, isLarge) : draftArguments(signatures[0], examples, isLarge);
}

/** Writes the draft to the cache, and tells the user what it assumes. Undefined unless it is a function problem. */
export function draftFormat(
  session: Session,
  problem: ReadyProblem,
  solution: string,
  { against, isLarge = false }: { against?: string; isLarge?: boolean },
): { file: string; assumptions: string[] } | undefined {
  if (problem.io.kind !== "function") return undefined;
  const examples = examplesOf(problem);
  try {
    const signatures = signaturesOf(problem.io.function, solution, against && session.file(against));
    const { source, assumptions } = draftFor(signatures, examples, isLarge);
    const file = path.join(session.cache.path("blobs", hashBytes(source)), "format.ts");
    if (!isFile(file)) writeAtomically(file, source);
    const basis = `the signature${examples.length > 0 ? ` and ${plural(examples.length, "case")}` : " alone"}`;
    session.notice(
      `There is no format.ts. From ${basis}, it is assumed that:\n${assumptions.map((line) => `  ${line}`).join("\n")}`,
    );
    return { file, assumptions };
  } catch (error) {
    if (!(error instanceof CannotDraft)) throw error;
    throw new InputError(
      `${solution}: there is no format.ts, and the inputs cannot be guessed, as ${error.message}. Add types and samples, a format.ts, or --gen FILE.`,
    );
  }
}
