// What a search without a finding does and does not speak for.

import path from "node:path";
import { sum } from "../support/collections.js";
import { groupDigits, listFirst, plural } from "../support/text.js";
import type { Engine } from "./engines/engine.js";
import type { Coverage, Unreached } from "./results.js";
import { noCoverage, type Tally } from "./tally.js";

const NEARLY_ALWAYS = 0.95;
/** Fewer rounds than this say nothing about how answers are spread, or about which lines can be reached. */
const ENOUGH_ROUNDS = 30;
const OFTEN_UNMET = 0.25;
const MOST_RANGES_SHOWN = 8;

export interface Circumstances {
  engine: Engine;
  hasFormat: boolean;
  hasOutput: boolean;
  maxSize: number | undefined;
  /** The flag that ended the search. */
  bound: "--time" | "--rounds";
}

/** The tallies of the rounds and of the large inputs, as one. */
export function coverageOf(rounds: Tally, large: Tally | undefined): Coverage {
  const [own, other = noCoverage()] = [rounds.coverage, large?.coverage];
  return {
    ...own,
    uncompared: own.uncompared + other.uncompared,
    largestInputBytes: Math.max(own.largestInputBytes, other.largestInputBytes),
    reachedMaximum: own.reachedMaximum || other.reachedMaximum,
    spotChecks: own.spotChecks + other.spotChecks,
    largeInputs: other.rounds,
    unreached: [...own.unreached, ...other.unreached],
  };
}

function whyNotMaximum(tallies: Tally[], { maxSize, bound }: Circumstances): string {
  const shortfall = tallies.find((tally) => tally.shortfall)?.shortfall;
  if (maxSize !== undefined) return "--max-size kept the inputs smaller";
  if (tallies.some((tally) => tally.ranMaximum))
    return "the oracle is too slow or crashes there, so those inputs were checked only for crashes and hangs. Name a quicker one with --against";
  return shortfall ?? `the search ended first. Give it more ${bound}`;
}

function unmetCondition({ unmet, refused, coverage }: Tally): string | undefined {
  if (refused > 0)
    return `The oracle crashed or returned nothing on ${plural(refused, "input")}. Those were taken not to be valid, and left out.`;
  const [reason, count = 0] = [...unmet].sort((a, b) => b[1] - a[1])[0] ?? [];
  const tries = sum([...unmet.values()]) + coverage.rounds + coverage.uncompared;
  return count >= OFTEN_UNMET * tries && count > 1
    ? `${groupDigits(count)} of ${plural(tries, "input")} could not be made, as ${reason}.`
    : undefined;
}

function commonAnswer({ answers, coverage: { rounds } }: Tally): string | undefined {
  const [line, count = 0] = [...answers].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (rounds < ENOUGH_ROUNDS || count < NEARLY_ALWAYS * rounds) return undefined;
  const share = count === rounds ? "every round" : `${groupDigits(count)} of ${plural(rounds, "round")}`;
  return `The answer was ${line ? JSON.stringify(line) : "empty"} in ${share}, so other answers were ${count === rounds ? "not" : "hardly"} tested.`;
}

function linesNeverRun(tallies: Tally[], { instrumented }: Engine): string | undefined {
  const joined = (form: "features" | "cost"): Set<number> =>
    new Set(tallies.flatMap(({ reached }) => [...reached[form]]));
  const reached = { features: joined("features"), cost: joined("cost") };
  const ranges =
    reached.features.size > 0 && tallies[0]!.coverage.rounds >= ENOUGH_ROUNDS && instrumented?.linesNeverRun(reached);
  if (!ranges || ranges.length === 0) return undefined;
  const named = ranges.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`));
  const noun = named.join().match(/^\d+$/) ? "Line" : "Lines";
  return `${noun} ${listFirst(named, MOST_RANGES_SHOWN)} of ${path.basename(instrumented!.built.source)} never ran on the small and medium inputs, which are the ones traced.`;
}

/** `tallies` start with that of the rounds. */
export function unreachedIn(tallies: [Tally, ...Tally[]], circumstances: Circumstances): Unreached[] {
  const [rounds] = tallies;
  const { engine, hasFormat, hasOutput } = circumstances;
  const designsLeft = sum(tallies.map((tally) => tally.designsLeft));
  const isShort = hasFormat && !tallies.some(({ coverage }) => coverage.reachedMaximum);
  const messages: [Unreached["kind"], string | false | undefined][] = [
    ["maximum", isShort && `The maximum size was not reached, as ${whyNotMaximum(tallies, circumstances)}.`],
    ["condition", tallies.map(unmetCondition).find(Boolean)],
    ["input", rounds.onlyInput !== undefined && rounds.coverage.rounds > 1 && "Every round had the same input."],
    ["answer", hasOutput && rounds.onlyInput === undefined && commonAnswer(rounds)],
    [
      "designs",
      designsLeft > 0 &&
        `The search ended before ${groupDigits(designsLeft)} of the known designs for large inputs were tried. Give it more ${circumstances.bound}.`,
    ],
    ["lines", linesNeverRun(tallies, engine)],
  ];
  return messages.flatMap(([kind, message]) => (message ? [{ kind, message }] : []));
}

/** Whether every answer that was compared was blank, so that a program which does nothing would have passed. */
export const provesNothing = (tallies: Tally[]): boolean =>
  tallies.every(({ answers, coverage }) => (answers.get("") ?? 0) === coverage.rounds);
