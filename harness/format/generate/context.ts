import type { Design, FieldFacts, Latest, Place } from "../design/design.js";
import type { JointBound, Narrowing } from "../model.js";
import type { Random } from "../random.js";
import type { Bounds, InputStyle } from "../recipe.js";

/** Stored tests must come out the same for ever, so a change to what a style draws makes a new edition. */
export type Edition = 1 | 2;
export const LATEST_EDITION: Edition = 2;

/** Facts about a format. They come from drawing a few tiny inputs, as fields may be given by functions. */
export interface Survey {
  /** Fields that count something. `side` is one of two that multiply; `tests` counts things with sizes of their own. */
  sizes: Map<string, "length" | "side" | "tests">;
  names: Set<string>;
  /** All that is not a size, in the order of the input. */
  fields: Map<string, FieldFacts>;
  hasGraph: boolean;
  hasWords: boolean;
  hasSigns: boolean;
  /** Whether a list's elements have sizes of their own. */
  hasTests: boolean;
  /** Whether a list ends at a sentinel, which an element may equal by chance. */
  hasSentinel?: boolean;
  /** For each int in a list, the lone fields that have so far always been its upper bound. */
  limitedBy: Map<string, string[]>;
  /** The lone fields that could be such a bound. */
  smallInts: Set<string>;
  /** The most that each int may be, or the length of each word or list with no count. */
  largest: Map<string, number>;
}

/** The state of one attempt at an input. */
export interface DrawContext extends Required<Omit<InputStyle, "bounds" | "size">> {
  random: Random;
  survey: Survey;
  edition: Edition;
  design: Design | undefined;
  /** Where the part being drawn stands in its list. */
  place: Place | undefined;
  latest: Latest;
  /** Picks the letters of styles that have few, so that all words of an input share them. */
  letter: number;
  /** Set while surveying: the counts of the lists that enclose the field being drawn. */
  enclosing: (string | undefined)[] | undefined;
  bounds: Narrowing;
  /** Roughly how many elements the part being drawn may have. */
  room: number;
  /** Whether the part being drawn is an element of a list. */
  nested: boolean;
  sizing: "min" | "max" | "random";
  /** Upper bounds by field, from a bound on a sum or from an attempt that failed. */
  caps: ReadonlyMap<string, number>;
  /** Whether the caps share out a bounded sum, so that reaching one is reaching the largest size. */
  summed: boolean;
  /** A lower bound for values that others depend on, after a list found too few to choose from. */
  floor: number;
  /** The chance that a value ignores the style. It rises with each failed attempt. */
  noise: number;
  /** Whether some size reached the largest that its bounds allow, and whether some size was held below it. */
  reached: { full: boolean; short: boolean; why?: string };
  /** Bounds that the test being drawn gets from a sum over all tests. */
  joint: JointBound[] | undefined;
  /** Elements drawn, over all attempts. */
  work: { done: number };
}

/** An attempt came to a dead end. Not an Error, as many are thrown and none needs a stack. */
export class DeadEnd {
  constructor(
    readonly reason: string,
    readonly advice: { floor?: number; cap?: [field: string, max: number]; remedy?: string } = {},
  ) {}
}

export const NO_BOUNDS: Narrowing = Object.freeze(Object.create(null));

export function toNarrowing(bounds?: Bounds): Narrowing {
  if (!bounds) return NO_BOUNDS;
  const narrowing: Narrowing = Object.create(null);
  for (const [name, bound] of Object.entries(bounds))
    narrowing[name] = typeof bound === "object" ? bound : [bound, bound];
  return narrowing;
}

/** A copy to change. One is made for each list, and a spread of this many fields takes ten times as long. */
export function copyContext(from: DrawContext): DrawContext {
  return {
    random: from.random,
    survey: from.survey,
    edition: from.edition,
    design: from.design,
    place: from.place,
    latest: from.latest,
    values: from.values,
    order: from.order,
    shape: from.shape,
    split: from.split,
    balance: from.balance,
    sign: from.sign,
    letter: from.letter,
    enclosing: from.enclosing,
    bounds: from.bounds,
    magnitude: from.magnitude,
    room: from.room,
    sizing: from.sizing,
    nested: from.nested,
    caps: from.caps,
    summed: from.summed,
    floor: from.floor,
    noise: from.noise,
    reached: from.reached,
    joint: from.joint,
    work: from.work,
  };
}

/** The same context with the style loosened, for the nth try at something that keeps failing. */
export function loosened(context: DrawContext, attempt: number): DrawContext {
  if (attempt < 3) return context;
  const loose = copyContext(context);
  loose.noise = Math.min(1, context.noise + (attempt - 2) / 16);
  loose.magnitude += Math.min(attempt * attempt, 1e6) / 8;
  if (attempt > 12) {
    loose.sizing = context.sizing === "max" && attempt < 40 ? "max" : "random";
    loose.room += attempt >> 3;
  }
  return loose;
}

/** A list that is being drawn. `counter` is the field that counts it, and `next` draws an element. */
export interface ListDraw {
  name: string;
  counter: string | undefined;
  count: number;
  context: DrawContext;
  next: (position: number, within?: DrawContext) => unknown;
}
