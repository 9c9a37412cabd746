import { remember } from "../../support/collections.js";
import type { Design } from "../design/design.js";
import { Designer } from "../design/vary.js";
import { generateInput, surveyOf } from "../generate/generate.js";
import { type RoundStyle, styleOfRound, type Tier, tierOf, tierOfInput } from "../generate/rounds.js";
import type { StructNode } from "../model.js";
import { parseInput } from "../parse.js";
import { Random } from "../random.js";
import { Parent } from "./mutate.js";

const ATTEMPTS = 300;
/** A round that a condition rejects this many elements of is given up, so that it cannot hold up the search. */
const MOST_ELEMENTS = 30_000;
/** Most bugs show on the first tiny inputs, so those come undiluted. */
const PLAIN_START = 128;
const SHARE_MUTATED = 0.4;
const SHARE_DESIGNED = 0.35;
/** This many rounds in a row mutate the same input, which then has to be parsed only once. */
const ROUNDS_PER_PARENT = 16;

export interface RoundSettings {
  seed: number;
  pace: number;
  maxSize?: number;
  /** The program's own numbers, in decimal. With them, rounds are guided; without, all are drawn blindly. */
  constants?: string[];
}

/** An input that did something new. */
export interface Kept {
  input: string;
  tier: Tier;
  /** Values that the program compared on it. Absent for one of the problem's cases. */
  operands?: [number, number][];
}

export interface RoundInput {
  text: string;
  maximal: boolean;
  tier: Tier;
}

/** Makes the input of each round: drawn in a style, drawn to a design, or mutated from one that was kept. */
export class Rounds {
  readonly corpus: Kept[] = [];
  readonly #parents = new WeakMap<Kept, Parent | null>();
  readonly #constants: bigint[];
  readonly #designer: Designer | undefined;
  readonly #specialSizes: number[];
  #chosen: { turn: number; kept: number; entry: Kept } | undefined;

  constructor(
    readonly struct: StructNode,
    readonly settings: RoundSettings,
  ) {
    const { constants } = settings;
    this.#constants = (constants ?? []).map(BigInt);
    this.#designer = constants && new Designer(surveyOf(struct), constants.map(Number).filter(Number.isSafeInteger));
    this.#specialSizes = [...(this.#designer?.constants ?? []), 16, 32, 64, 128, 256];
  }

  /** It depends only on the round and on the first `kept` of the corpus. Throws NoValidInput. */
  draw(round: number, kept: number): RoundInput {
    const { seed, pace, maxSize } = this.settings;
    const random = new Random(seed, round);
    const isGuided = this.#designer && round * pace >= PLAIN_START;
    const mutated = isGuided && kept > 0 && random.chance(SHARE_MUTATED) && this.#mutate(round, kept, random);
    if (mutated) return mutated;
    const plain = styleOfRound(round, random, pace, maxSize);
    const { style, tier, design } = isGuided && random.chance(SHARE_DESIGNED) ? this.#design(plain, random) : plain;
    const mostElements = maxSize === undefined ? undefined : MOST_ELEMENTS + 4 * maxSize;
    const options = { varySizes: !design, unchecked: !design, attempts: ATTEMPTS, design, mostElements };
    const { text, maximal } = generateInput(this.struct, random, style, options);
    return { text, maximal, tier: design ? tierOfInput(text, style.size as number) : tier };
  }

  #design({ style }: RoundStyle, random: Random): RoundStyle {
    const designer = this.#designer!;
    const { maxSize = Number.POSITIVE_INFINITY } = this.settings;
    const design: Design = designer.invent(random);
    let size = random.chance(0.2) ? random.int(2, 40) : (style.size as number);
    // A constant of the program, or a power of 2, may be a size at which it acts differently. Large ones cost more.
    const special = random.pick(this.#specialSizes) + random.int(-1, 2);
    if (special > 0 && random.chance(Math.min(0.2, 8 / special))) size = special * random.pick([1, 1, 2]);
    size = Math.min(size, maxSize);
    return { style: Object.assign({ size }, design.style), tier: tierOf(size), design };
  }

  #mutate(round: number, kept: number, random: Random): RoundInput | undefined {
    const turn = Math.floor((round * this.settings.pace) / ROUNDS_PER_PARENT);
    if (this.#chosen?.turn !== turn || this.#chosen.kept !== kept)
      this.#chosen = { turn, kept, entry: this.#choose(turn, kept) };
    const { entry } = this.#chosen;
    const text = remember(this.#parents, entry, () => this.#parentOf(entry))?.mutate(random);
    return text === undefined ? undefined : { text, maximal: false, tier: tierOfInput(text, 2 ** entry.tier[0] - 1) };
  }

  #choose(turn: number, kept: number): Kept {
    const choice = new Random(this.settings.seed, -1 - turn);
    // The newest have had the fewest tries, and the shorter of two is quicker.
    const pick = (): Kept => this.corpus[choice.int(choice.chance(0.5) ? 0 : Math.floor(kept * 0.8), kept - 1)]!;
    const [first, second] = [pick(), pick()];
    return second.input.length < first.input.length && choice.chance(0.8) ? second : first;
  }

  #parentOf({ input, operands }: Kept): Parent | null {
    const whole = (value: number): bigint => BigInt(Math.round(value));
    try {
      const value = parseInput(this.struct, input, { forgiving: true });
      const compared = (operands ?? []).map(([a, b]): [bigint, bigint] => [whole(a), whole(b)]);
      const parent = new Parent(
        this.struct,
        value,
        { constants: this.#constants, operands: compared },
        this.settings.maxSize,
      );
      // A drawn input is as small as the format lets it be, but one of the problem's cases may have any size.
      return !operands && parent.isTooLarge ? null : parent;
    } catch {
      // One of the user's own cases need not be valid.
      return null;
    }
  }
}
