import type { Outcome } from "./engines/engine.js";
import type { Coverage, Unreached } from "./results.js";
import type { Answer, Trial } from "./strategies/strategy.js";

const LONGEST_TALLIED_LINE = 40;
const MOST_TALLIED_LINES = 1000;

export const noCoverage = (): Coverage => ({
  rounds: 0,
  uncompared: 0,
  largestInputBytes: 0,
  reachedMaximum: false,
  spotChecks: 0,
  oracles: {},
  cases: 0,
  largeInputs: 0,
  unreached: [],
});

/** The line that an answer consists of, once or many times. A blank answer gives "". */
function onlyLineOf(answer: string): string | undefined {
  const line = answer.slice(0, answer.indexOf("\n") + 1) || answer;
  if (line.length > LONGEST_TALLIED_LINE) return undefined;
  let end = line.length;
  while (end < answer.length && answer.startsWith(line, end)) end += line.length;
  // Most answers show at the next letter that they have other lines.
  if (answer.charCodeAt(end) > 32) return undefined;
  return answer.slice(end).replaceAll(line, "").trim() ? undefined : line.trim();
}

/** What `Tally.add` and `addUnmet` fill in, as it comes from another process. */
export type TallyData = Pick<
  Tally,
  "coverage" | "reached" | "answers" | "unmet" | "refused" | "ranMaximum" | "onlyInput"
>;

/** What a search has been over. */
export class Tally {
  readonly coverage = noCoverage();
  /** The counters of the instrumented solution that some run reached, by form. */
  readonly reached = { features: new Set<number>(), cost: new Set<number>() };
  /** How many answers consisted of each line. */
  readonly answers = new Map<string, number>();
  /** Why an input could not be made, and how often. */
  readonly unmet = new Map<string, number>();
  /** How many inputs the oracle showed not to be valid. */
  refused = 0;
  /** An input of the largest size was run, with no answer to compare. */
  ranMaximum = false;
  /** Why the largest inputs were smaller than the format allows. */
  shortfall: string | undefined;
  /** How many of the known designs a scale search has yet to try. */
  designsLeft = 0;
  /** The input, while every round has had the same one. */
  onlyInput: string | undefined;

  add({ input, maximal }: Trial, { trace, isRefused }: Outcome, answer: Answer | undefined): void {
    const { coverage, reached } = this;
    if (trace?.features) for (const { counter } of trace.features) reached.features.add(counter);
    if (trace?.counts) for (const [counter, count] of trace.counts.entries()) if (count > 0) reached.cost.add(counter);
    if (isRefused) this.refused++;
    if (trace?.unfinished || isRefused) return;
    this.#addInput(input);
    this.ranMaximum ||= Boolean(maximal);
    coverage[answer ? "rounds" : "uncompared"]++;
    if (!answer) return;
    const source = answer.oracle?.runnable.built.source;
    if (source) coverage.oracles[source] = (coverage.oracles[source] ?? 0) + 1;
    coverage.largestInputBytes = Math.max(coverage.largestInputBytes, input.length);
    coverage.reachedMaximum ||= Boolean(maximal);
    const line = onlyLineOf(answer.text);
    if (line !== undefined) this.#addAnswer(line, 1);
  }

  merge(other: TallyData): void {
    const [own, added] = [this.coverage, other.coverage];
    if (added.rounds + added.uncompared > 0) this.#addInput(other.onlyInput);
    this.ranMaximum ||= other.ranMaximum;
    this.refused += other.refused;
    own.rounds += added.rounds;
    own.uncompared += added.uncompared;
    own.largestInputBytes = Math.max(own.largestInputBytes, added.largestInputBytes);
    own.reachedMaximum ||= added.reachedMaximum;
    for (const [source, count] of Object.entries(added.oracles))
      own.oracles[source] = (own.oracles[source] ?? 0) + count;
    for (const form of ["features", "cost"] as const)
      for (const counter of other.reached[form]) this.reached[form].add(counter);
    for (const [line, count] of other.answers) this.#addAnswer(line, count);
    for (const [reason, count] of other.unmet) this.addUnmet(reason, count);
  }

  addUnmet(reason: string, count = 1): void {
    this.unmet.set(reason, (this.unmet.get(reason) ?? 0) + count);
  }

  /** Only the first of each kind is kept. */
  note(kind: Unreached["kind"], message: string): void {
    const { unreached } = this.coverage;
    if (!unreached.some((other) => other.kind === kind)) unreached.push({ kind, message });
  }

  #addInput(input: string | undefined): void {
    const { rounds, uncompared } = this.coverage;
    this.onlyInput = rounds + uncompared === 0 || input === this.onlyInput ? input : undefined;
  }

  #addAnswer(line: string, count: number): void {
    const { answers } = this;
    if (answers.size < MOST_TALLIED_LINES || answers.has(line)) answers.set(line, (answers.get(line) ?? 0) + count);
  }
}
