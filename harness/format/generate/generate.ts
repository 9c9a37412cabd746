import { didYouMean } from "../../support/suggest.js";
import type { Design, Latest } from "../design/design.js";
import { FormatError, type Scope, type StructNode } from "../model.js";
import { parseInput } from "../parse.js";
import { printInput } from "../print.js";
import { Random } from "../random.js";
import { InvalidInput } from "../reader.js";
import { type InputStyle, RECIPE_CHOICES } from "../recipe.js";
import type { Edition } from "./context.js";
import { DeadEnd, type DrawContext, LATEST_EDITION, loosened, type Survey, toNarrowing } from "./context.js";
import { advised, drawStruct } from "./draw.js";
import { concludeSurvey } from "./survey.js";

const MOST_ATTEMPTS = 2000;
/** Large inputs get fewer attempts: as many as make this many elements. */
const MOST_ELEMENTS = 2_500_000;
const FEWEST_ATTEMPTS = 10;
const SURVEY_DRAWS = 40;

export interface Generated {
  text: string;
  /** Whether its sizes are the largest that the format allows. */
  maximal: boolean;
  /** What held a size down, if anything did. */
  shortfall?: string;
}

/** Every attempt at an input failed. Another style may still work. */
export class NoValidInput extends FormatError {
  constructor(
    tries: number,
    readonly reason: string,
    remedy: string,
  ) {
    super(`no valid input in ${tries} tries: ${reason}. ${remedy}`);
  }
}

export interface DrawOptions {
  /** Draw each size from up to the style's, rather than exactly it. */
  varySizes?: boolean;
  /** Skip parsing the result. For searches, which validate only what they are about to report. */
  unchecked?: boolean;
  attempts?: number;
  /** Default: the latest. */
  edition?: Edition;
  design?: Design;
  /** Fewer attempts still for a large input: as many as make this many elements. */
  mostElements?: number;
}

const NO_CAPS = new Map<string, number>();
const newLatest = (): Latest => ({ number: undefined, size: undefined, list: undefined, word: undefined });
const surveys = { 1: new WeakMap<StructNode, Survey>(), 2: new WeakMap<StructNode, Survey>() };

function newContext(random: Random, survey: Survey, style: InputStyle, options: DrawOptions): DrawContext {
  const { size = "max" } = style;
  const { varySizes, design, edition = LATEST_EDITION } = options;
  return {
    random,
    survey,
    edition,
    design,
    place: undefined,
    latest: newLatest(),
    values: style.values ?? "random",
    order: style.order ?? "random",
    shape: style.shape ?? "random",
    split: style.split ?? "one",
    balance: style.balance ?? "even",
    sign: style.sign ?? "random",
    letter: random.int(0, 1000),
    enclosing: undefined,
    bounds: toNarrowing(style.bounds),
    magnitude: style.magnitude ?? Number.POSITIVE_INFINITY,
    room: typeof size === "number" ? size : size === "min" ? 1 : Number.POSITIVE_INFINITY,
    sizing: size === "min" ? "min" : varySizes && size !== "max" ? "random" : "max",
    nested: false,
    caps: NO_CAPS,
    summed: false,
    floor: 0,
    noise: 0,
    reached: { full: false, short: false },
    joint: undefined,
    work: { done: 0 },
  };
}

export function surveyOf(struct: StructNode, edition = LATEST_EDITION): Survey {
  let survey = surveys[edition].get(struct);
  if (survey) return survey;
  survey = {
    ...{
      sizes: new Map(),
      names: new Set(),
      fields: new Map(),
      limitedBy: new Map(),
      smallInts: new Set(),
      largest: new Map(),
    },
    ...{ hasGraph: false, hasWords: false, hasSigns: false, hasTests: false },
  };
  for (let draw = 0, work = 0; draw < SURVEY_DRAWS && work < 200_000; draw++) {
    const style: InputStyle = { size: 3 + (draw >> 2), split: "few" };
    const context = newContext(new Random("survey", draw), survey, style, { varySizes: true, edition });
    context.enclosing = [];
    try {
      drawStruct(struct, {}, context);
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
    }
    work += context.work.done;
  }
  concludeSurvey(survey, edition > 1);
  surveys[edition].set(struct, survey);
  return survey;
}

/** Throws FormatError for a misspelt key or field, which would otherwise be ignored. */
export function checkStyle(struct: StructNode, style: InputStyle): void {
  const keys = ["bounds", "size", "magnitude", "count", "group", ...Object.keys(RECIPE_CHOICES)];
  for (const [key, value] of Object.entries(style)) {
    if (!keys.includes(key)) throw new FormatError(`"${key}" is not a setting of a case.${didYouMean(key, keys)}`);
    const choices: readonly string[] | undefined = RECIPE_CHOICES[key as keyof typeof RECIPE_CHOICES];
    if (choices && value !== undefined && !choices.includes(value))
      throw new FormatError(`${key} is "${value}". Use one of ${choices.join(", ")}`);
  }
  const names = [...surveyOf(struct).names];
  const unknown = Object.keys(style.bounds ?? {}).find((name) => !names.includes(name));
  if (unknown) throw new FormatError(`there is no field "${unknown}" to bound. The fields are ${names.join(", ")}`);
}

/** A valid input in a style, or as near to the style as the format allows. Throws NoValidInput if none is found. */
export function generateInput(
  struct: StructNode,
  random: Random,
  style: InputStyle,
  options: DrawOptions = {},
): Generated {
  let context = newContext(random, surveyOf(struct, options.edition), style, options);
  const { attempts = MOST_ATTEMPTS, mostElements } = options;
  const mayGoOn = (attempt: number): boolean =>
    mostElements === undefined
      ? attempt < FEWEST_ATTEMPTS || context.work.done < MOST_ELEMENTS
      : context.work.done < mostElements;
  const failures = new Map<string, { count: number; remedy?: string }>();
  let attempt = 0;
  for (; attempt < attempts && mayGoOn(attempt); attempt++) {
    const reached: DrawContext["reached"] = { full: false, short: false };
    context.reached = reached;
    context.latest = newLatest();
    try {
      const value: Scope = drawStruct(struct, {}, loosened(context, attempt));
      const text = printInput(struct, value);
      if (!options.unchecked || context.survey.hasSentinel)
        parseInput(struct, text, { group: { name: "asked for", bounds: context.bounds } });
      const shortfall = reached.short ? (reached.why ?? [...failures.keys()].at(-1)) : undefined;
      return { text, maximal: !reached.short && (reached.full || context.survey.sizes.size === 0), shortfall };
    } catch (error) {
      if (!(error instanceof DeadEnd || error instanceof InvalidInput)) throw error;
      const remedy = error instanceof DeadEnd ? error.advice.remedy : undefined;
      failures.set(error.reason, { count: (failures.get(error.reason)?.count ?? 0) + 1, remedy });
      if (error instanceof DeadEnd) context = advised(context, error, attempt);
    }
  }
  const [commonest, { remedy = "Check the bounds" }] = [...failures].sort((a, b) => b[1].count - a[1].count)[0]!;
  throw new NoValidInput(attempt, commonest, remedy);
}
