// A format for a problem that has none, from its cases, its statement and, for a function, its signature.

import { planCall } from "../build/function/plan.js";
import { readSignatures } from "../build/function/signatures.js";
import type { FunctionSpec } from "../build/function/types.js";
import { type DraftSettings, draftArguments, draftCalls, type Typed } from "../format/draft/function/draft.js";
import { CannotDraft } from "../format/draft/guess.js";
import { draftLines } from "../format/draft/lines/draft-lines.js";
import type { Draft } from "../format/draft/source.js";
import type { ReadyProblem } from "../judge/io/io.js";
import { savedBy } from "../problem/cases.js";
import { parseStatement } from "../problem/statement/statement.js";
import { InputError } from "../support/errors.js";
import { statOf } from "../support/files.js";
import { isListOfCalls, type Json, NotJson, parseArguments } from "../support/json-values.js";
import { readText } from "../support/saved-text.js";
import { plural } from "../support/text.js";
import { describeNotJson } from "../support/value-text.js";

const MOST_CASES = 50;
const LARGEST_CASE_BYTES = 1 << 20;

/** Inputs that were made from a draft follow earlier guesses, so they say nothing of the problem. */
export function inputsOf({ cases, inputsOnly = [] }: ReadyProblem): string[] {
  const given = cases.filter(({ name }) => !(savedBy(name) && /-[\da-f]{8}$/.test(name)));
  const files = [...given.map(({ input }) => input), ...inputsOnly];
  return files.filter((file) => (statOf(file)?.size ?? Infinity) <= LARGEST_CASE_BYTES).slice(0, MOST_CASES);
}

function examplesOf(inputs: string[]): Json[][] {
  return inputs.map((input) => {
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

function draftFunction(signatures: [Typed, ...Typed[]], examples: Json[][], settings: DraftSettings): Draft {
  const calls = examples.filter((values) => isListOfCalls(values, signatures[0].name));
  const isClass = examples.length > 0 ? calls.length > 0 : signatures.length > 1;
  return isClass ? draftCalls(signatures, calls, settings) : draftArguments(signatures[0], examples, settings);
}

export interface DraftSources {
  /** A solution, and another, whose types are read in a function problem. */
  solution?: string;
  against?: string;
  /** Allow what problems usually do. Otherwise, where no bound is known, the inputs stay near the samples. */
  goesBeyondSamples?: boolean;
}

/** `basis` says what it was made from. Throws CannotDraft. */
export function draftFrom(
  problem: ReadyProblem,
  { solution, against, goesBeyondSamples = false }: DraftSources,
): Draft & { basis: string } {
  const { io } = problem;
  const inputs = inputsOf(problem);
  const statement = problem.statement ? parseStatement(readText(problem.statement)) : undefined;
  const sources = [
    io.kind === "function" && "the signature",
    statement && "the statement",
    inputs.length > 0 && plural(inputs.length, "case"),
  ].filter(Boolean);
  const basis =
    sources.length === 1 && inputs.length === 0
      ? `${sources[0]} alone`
      : new Intl.ListFormat("en-GB").format(sources as string[]);
  if (problem.interactor) throw new CannotDraft("the problem is interactive");
  if (io.kind !== "function") {
    const texts =
      inputs.length > 0 ? inputs.map((input) => readText(input)) : (statement?.samples.map(({ input }) => input) ?? []);
    return { ...draftLines(texts, statement, !goesBeyondSamples), basis };
  }
  const source = solution ?? problem.reference;
  if (!source) throw new CannotDraft("there is no solution to read the function's parameters from");
  return {
    ...draftFunction(signaturesOf(io.function, source, against), examplesOf(inputs), { goesBeyondSamples, statement }),
    basis,
  };
}
