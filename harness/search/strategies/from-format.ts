import { generateInput } from "../../format/generate/generate.js";
import { FormatError } from "../../format/model.js";
import { Random } from "../../format/random.js";
import { failureOf } from "../../judge/trusted.js";
import type { LoadedFormat } from "../../session/format/loaded-format.js";
import { JudgeError } from "../../support/errors.js";
import { displayPath } from "../../support/files.js";
import type { Performer } from "../engines/adaptive.js";
import { type RoundStyle, styleOfRound } from "./round-style.js";

/** The input of one round. */
export interface Trial {
  round: number;
  input: string;
  /** Absent where a standalone generator made it. */
  tier?: RoundStyle["tier"];
  maximal?: boolean;
}

/** Gives the inputs of some rounds. A round for which there is none is left out. */
export type InputSource = (lane: number, from: number, count: number, signal: AbortSignal) => Promise<Trial[]>;

const ATTEMPTS_PER_ROUND = 300;
const MOST_BARREN_ROUNDS = 50;

export function inputsFromFormat(loaded: LoadedFormat, seed: number, pace: number, maxSize?: number): InputSource {
  const { struct } = loaded.format;
  let barren = 0;
  const draw = (round: number): Trial[] => {
    const random = new Random(seed, round);
    const { style, tier } = styleOfRound(round, random, pace, maxSize);
    try {
      const { text, maximal } = generateInput(struct, random, style, {
        varySizes: true,
        unchecked: true,
        attempts: ATTEMPTS_PER_ROUND,
      });
      barren = 0;
      return [{ round, input: text, tier, maximal }];
    } catch (error) {
      // One style may not suit a format; that none does is the format's fault.
      if (error instanceof FormatError && error.message.startsWith("no valid input") && ++barren < MOST_BARREN_ROUNDS)
        return [];
      throw error;
    }
  };
  return async (_lane, from, count) =>
    loaded.guard(() => Array.from({ length: count }, (_, at) => draw(from + at)).flat());
}

export function inputsFromGenerator(generator: Performer, seed: number): InputSource {
  let checked = false;
  return async (lane, from, count, signal) => {
    const jobs = Array.from({ length: count }, (_, at) => ({
      input: "",
      args: [String(new Random(seed, from + at).int(1, 2 ** 31 - 1))],
    }));
    let outcomes = await generator.performAll(lane, jobs, { signal });
    const suspect = outcomes.at(-1)!.failure ? outcomes.length - 1 : 0;
    if (!outcomes[suspect]!.measured && (!checked || outcomes[suspect]!.failure)) {
      checked = true;
      const [real, [again]] = [
        await generator.performForReal(jobs[suspect]!, { signal }),
        await generator.perform(lane, [jobs[suspect]!], { signal }),
      ];
      if (again!.output !== outcomes[suspect]!.output) {
        generator.session.notice(
          `${displayPath(generator.built.source)} does not follow its seed, its first argument, so this search cannot be repeated.`,
        );
      } else if (real.failure || outcomes[suspect]!.failure || real.output !== again!.output) {
        if (!real.failure) generator.demote("a real process gave another result");
        outcomes = await generator.performAll(lane, jobs, { signal, real: true });
      }
    }
    const last = outcomes.at(-1)!;
    const on = `the seed ${jobs[outcomes.length - 1]!.args[0]}`;
    if (last.failure)
      throw last.measured
        ? failureOf(generator.built, "generator", last.measured, on)
        : new JudgeError(`The generator failed on ${on}.`);
    return outcomes.map(({ output }, at) => ({
      round: from + at,
      input: output.replaceAll("\r\n", "\n").replace(/[^\n]$/, "$&\n"),
    }));
  };
}
