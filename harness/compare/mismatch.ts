import { append } from "../support/collections.js";
import type { Comparison, TokenRules } from "./comparison.js";
import { commonLength, isSpace as isAnySpace, isBlank, NEWLINE, type Source, skip } from "./source.js";

/** The offsets at which output and answer part ways. */
export interface Mismatch {
  outputAt: number;
  answerAt: number;
}

/** A longer token is not read as a number. */
const LONGEST_NUMBER = 4096;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;
const INTEGER = /^[+-]?\d+$/;

const isTestlibSpace = (byte: number): boolean => isBlank(byte) || byte === NEWLINE;

/** The first mismatch, found in one pass and in constant memory. */
export function findMismatch(output: Source, answer: Source, comparison: Comparison): Mismatch | undefined {
  const { isStock } = comparison;
  const from = isStock && output.text(0, 3) === "\ufeff" ? 3 : 0;
  if (comparison.mode === "lines")
    return lineMismatch(output, answer, comparison.keepBlanks ? (byte) => byte === 13 : isBlank, from);
  if (comparison.mode === "unordered") return unorderedMismatch(output, answer, from);
  // lcmp splits its lines as C++ does.
  if (comparison.mode === "tokens")
    return tokenMismatch(
      output,
      answer,
      comparison,
      from,
      isStock && !comparison.keepLines ? isTestlibSpace : isAnySpace,
    );
  const same = commonLength(output, 0, answer, 0);
  return same === output.size && same === answer.size ? undefined : { outputAt: same, answerAt: same };
}

/** This alone holds its tokens in memory. */
function unorderedMismatch(output: Source, answer: Source, from: number): Mismatch | undefined {
  const unmatched = new Map<string, number[]>();
  for (const [token, at] of tokensOf(answer)) append(unmatched, token, at);
  const firstUnmatched = (): number => [...unmatched.values()].flat().reduce((a, b) => Math.min(a, b), answer.size);
  for (const [token, outputAt] of tokensOf(output, from))
    if (unmatched.get(token)?.shift() === undefined) return { outputAt, answerAt: firstUnmatched() };
  return firstUnmatched() < answer.size ? { outputAt: output.size, answerAt: firstUnmatched() } : undefined;
}

function* tokensOf(source: Source, from = 0): Generator<[token: string, offset: number]> {
  for (
    let start = skip(source, from, isAnySpace), end = 0;
    start < source.size;
    start = skip(source, end, isAnySpace)
  ) {
    end = skip(source, start, (byte) => byte >= 0 && !isAnySpace(byte));
    yield [source.text(start, end, "latin1"), start];
  }
}

function lineMismatch(
  output: Source,
  answer: Source,
  isForgiven: (byte: number) => boolean,
  from: number,
): Mismatch | undefined {
  for (let outputAt = from, answerAt = 0; ; ) {
    const same = commonLength(output, outputAt, answer, answerAt);
    const mismatch = { outputAt: outputAt + same, answerAt: answerAt + same };
    outputAt = skip(output, mismatch.outputAt, isForgiven);
    answerAt = skip(answer, mismatch.answerAt, isForgiven);
    if (output.at(outputAt) === NEWLINE && answer.at(answerAt) === NEWLINE) continue;
    const onlyBlanksLeft = (source: Source, offset: number): boolean =>
      skip(source, offset, (byte) => isForgiven(byte) || byte === NEWLINE) === source.size;
    // Whatever blanks follow the last line's end are harmless.
    const isAfterLine = output.at(outputAt) === NEWLINE || output.at(outputAt - 1) === NEWLINE;
    const hasEnded =
      onlyBlanksLeft(output, outputAt) || (isAfterLine && skip(output, outputAt, isTestlibSpace) === output.size);
    return hasEnded && onlyBlanksLeft(answer, answerAt) ? undefined : mismatch;
  }
}

function tokenMismatch(
  output: Source,
  answer: Source,
  rules: TokenRules,
  from: number,
  isSpace: (byte: number) => boolean,
): Mismatch | undefined {
  const isInToken = (byte: number): boolean => byte >= 0 && !isSpace(byte);
  for (let outputAt = from, answerAt = 0; ; ) {
    const same = commonLength(output, outputAt, answer, answerAt);
    // Back to the start of the token that the common bytes end in.
    let shared = 0;
    while (shared < same && shared <= LONGEST_NUMBER && isInToken(output.at(outputAt + same - shared - 1))) shared++;
    outputAt += same;
    answerAt += same;
    if (outputAt === output.size && answerAt === answer.size) return undefined;

    const inOutput = isInToken(output.at(outputAt));
    const inAnswer = isInToken(answer.at(answerAt));
    if (shared > 0 ? inOutput || inAnswer : inOutput && inAnswer) {
      const start = { outputAt: outputAt - shared, answerAt: answerAt - shared };
      outputAt = skip(output, outputAt, isInToken);
      answerAt = skip(answer, answerAt, isInToken);
      if (!tokensMatch(output, answer, start, { outputAt, answerAt }, rules)) return start;
      continue;
    }
    const gap = { outputAt, answerAt };
    if (rules.exactSpace) return gap;
    outputAt = skip(output, outputAt, isSpace);
    answerAt = skip(answer, answerAt, isSpace);
    if ((outputAt === output.size) !== (answerAt === answer.size)) return { outputAt, answerAt };
    const breaksDiffer = (): boolean =>
      countNewlines(output, gap.outputAt, outputAt) !== countNewlines(answer, gap.answerAt, answerAt);
    if (rules.keepLines && outputAt < output.size && breaksDiffer()) return gap;
  }
}

function countNewlines(source: Source, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if (source.at(at) === NEWLINE) count++;
  return count;
}

function tokensMatch(output: Source, answer: Source, start: Mismatch, end: Mismatch, rules: TokenRules): boolean {
  const length = end.outputAt - start.outputAt;
  const answerLength = end.answerAt - start.answerAt;
  const tolerant = rules.absolute !== undefined || rules.relative !== undefined;
  if (tolerant && Math.max(length, answerLength) <= LONGEST_NUMBER) {
    const expected = answer.text(start.answerAt, end.answerAt, "latin1");
    if (isNumber(expected)) return isClose(output.text(start.outputAt, end.outputAt, "latin1"), expected, rules);
  }
  if (!rules.ignoreCase || length !== answerLength) return false;
  const lower = (byte: number): number => (byte >= 65 && byte <= 90 ? byte + 32 : byte);
  for (let at = 0; at < length; at++) {
    if (lower(output.at(start.outputAt + at)) !== lower(answer.at(start.answerAt + at))) return false;
  }
  return true;
}

/** Plain decimal notation only: no hex, `inf` or `nan`, and nothing that overflows. */
export function isNumber(token: string): boolean {
  return DECIMAL.test(token) && Number.isFinite(Number(token));
}

function isClose(actual: string, expected: string, rules: TokenRules): boolean {
  if (!isNumber(actual)) return false;
  const target = Number(expected);
  if (rules.exactLongIntegers && !Number.isSafeInteger(target) && INTEGER.test(expected) && INTEGER.test(actual)) {
    return BigInt(actual) === BigInt(expected);
  }
  const allowed = Math.max(rules.absolute ?? 0, (rules.relative ?? 0) * Math.abs(target));
  // Reading decimals as doubles must not push an error of exactly the tolerance over it.
  const rounding = allowed > 0 ? 2 * Number.EPSILON * Math.max(Math.abs(target), allowed) : 0;
  return Math.abs(Number(actual) - target) <= allowed + Math.min(rounding, allowed * 1e-6);
}
