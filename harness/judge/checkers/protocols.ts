import path from "node:path";
import type { Difference } from "../../compare/difference.js";
import { isNumber } from "../../compare/mismatch.js";
import { describeFailure } from "../../exec/describe.js";
import type { Measurement } from "../../exec/types.js";
import { ACCEPTED, KIT_FLAG, REJECTED, VERDICT_MARK } from "../../kit/wire.js";
import type { Protocol } from "../../problem/types.js";
import { isFile, readHead } from "../../support/files.js";
import { clip } from "../../support/text.js";

/** What came of looking at an output. */
export interface Check {
  verdict: "AC" | "WA" | "JE";
  message?: string;
  difference?: Difference;
  /** A share of the case's worth. */
  credit?: number;
  /** Points outright. */
  points?: number;
  /** The validator has written the input of another pass. */
  hasNextPass?: boolean;
}

export const NEXT_PASS = "nextpass.in";

export interface CheckerCall {
  input: string;
  answer: string;
  /** The solution's output, or where a testlib interactor writes its own. */
  output: string;
  /** An empty folder. */
  feedback: string;
  args: string[];
  casePoints: number | undefined;
  isMultiPass?: boolean;
}

export function argumentsFor(protocol: Protocol, { input, answer, output, feedback, args }: CheckerCall): string[] {
  return {
    tsjudge: [KIT_FLAG, input, answer, output],
    testlib: [input, output, answer],
    icpc: [input, answer, feedback + path.sep, ...args],
    boj: [input, answer, output],
  }[protocol];
}

/** The statuses with which an interactor rejects, after which the solution need not be waited for. */
export const REJECTING: Record<Protocol, number[]> = {
  tsjudge: [REJECTED],
  icpc: [REJECTED],
  testlib: [1, 2, 4, 8],
  boj: [],
};

const LONGEST_MESSAGE = 2000;
/** An interpreter's own report of a crash, whose status of 1 would otherwise read as a rejection. */
const UNCAUGHT =
  /^Traceback \(most recent call last\)|^Exception in thread "main"|^Node\.js v\d|^panic: |^thread '.*panicked|^terminate called/m;

const NO_VERDICT = 'gave no verdict. Write "export default checker(…)", or name its protocol in problem.json.';

const fault = (message: string): Check => ({ verdict: "JE", message });

/** A JE's message is the rest of a sentence about the checker. */
export function interpret(protocol: Protocol, run: Measurement, call: CheckerCall): Check {
  const { ending, stderr } = run;
  const failure = describeFailure(run);
  const message = clip(stderr.trim(), LONGEST_MESSAGE) || undefined;
  // BOJ's checkers reject by failing an assertion.
  if (protocol === "boj" && ending.kind !== "stopped" && /Assertion/.test(stderr)) return { verdict: "WA", message };
  if (ending.kind !== "exited") return fault(failure);
  const { status } = ending;
  if (protocol === "tsjudge") return readKitVerdict(stderr, status) ?? fault(status ? failure : NO_VERDICT);
  if (protocol === "icpc" && status !== ACCEPTED && status !== REJECTED)
    return fault(`gave neither 42 nor 43: it ${failure}`);
  if (protocol === "icpc") return readFeedback(status === ACCEPTED, call, message);
  if (UNCAUGHT.test(stderr)) return fault(failure);
  if (status === 0 && protocol === "boj") return { verdict: "AC" };
  if (protocol === "boj")
    return { verdict: "WA", message: message ?? `the checker rejected it, with status ${status}` };
  return readTestlibVerdict(status, message, call.casePoints) ?? fault(failure);
}

export function readKitVerdict(text: string, status: number | undefined): Check | undefined {
  const at = text.lastIndexOf(VERDICT_MARK);
  if (at < 0 || (status !== ACCEPTED && status !== REJECTED && status !== 0)) return undefined;
  return JSON.parse(text.slice(at + VERDICT_MARK.length).split("\n")[0]!);
}

function readTestlibVerdict(status: number, message?: string, casePoints?: number): Check | undefined {
  const share = (credit: number): Check | undefined =>
    credit >= 0 && credit <= 1 ? { verdict: credit === 1 ? "AC" : "WA", credit, message } : undefined;
  // testlib's statuses for partial credit overlap its others, so only its message tells them apart.
  const percent = /^partially correct \((\d+)\)/.exec(message ?? "")?.[1];
  if (percent) return share(Number(percent) / 100);
  const points = status === 7 ? /^points (\S+)/.exec(message ?? "")?.[1] : undefined;
  const worth = casePoints
    ? `more than the ${casePoints} that are to be had`
    : "but the case is worth no points, so only a share from 0 to 1 can be given";
  if (points)
    return (
      share(Number(points) / (casePoints || 1)) ??
      fault(`gave ${points} points, ${worth}. Correct the checker, or the case's points.`)
    );
  if (status === 0) return { verdict: "AC" };
  return REJECTING.testlib.includes(status)
    ? { verdict: "WA", message: message ?? "the checker rejected it" }
    : undefined;
}

function readFeedback(
  accepted: boolean,
  { feedback: folder, isMultiPass }: CheckerCall,
  stderr: string | undefined,
): Check {
  const read = (name: string): string | undefined =>
    isFile(path.join(folder, name)) ? readHead(path.join(folder, name), 65_536).toString().trim() : undefined;
  const [score, multiplier] = [read("score.txt"), read("score_multiplier.txt")];
  const message = [read("judgemessage.txt"), read("teammessage.txt")].filter(Boolean).join("\n") || undefined;

  if (read(NEXT_PASS) !== undefined) {
    if (isMultiPass && accepted) return { verdict: "AC", hasNextPass: true };
    return fault(
      `wrote ${NEXT_PASS}, though ${isMultiPass ? "it rejected the output" : "the problem's type is not multi-pass"}.`,
    );
  }
  if (!accepted) return { verdict: "WA", message: message ?? stderr ?? "the output validator rejected it" };
  if (score !== undefined && multiplier !== undefined) return fault("wrote both score.txt and score_multiplier.txt.");
  if (score !== undefined)
    return isNumber(score)
      ? { verdict: "AC", message, points: Number(score) }
      : fault("wrote a score.txt that holds no number.");
  if (multiplier === undefined) return { verdict: "AC", message };
  const credit = isNumber(multiplier) ? Number(multiplier) : -1;
  return credit >= 0 && credit <= 1
    ? { verdict: "AC", message, credit }
    : fault("wrote a score_multiplier.txt that holds no number from 0 to 1.");
}
