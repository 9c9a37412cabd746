import { didYouMean } from "../../support/suggest.js";
import { FormatError, type Scope, type StructNode } from "../model.js";
import { parseInput } from "../parse.js";
import { printInput } from "../print.js";
import { Random } from "../random.js";
import { InvalidInput } from "../reader.js";
import { type InputStyle, RECIPE_CHOICES } from "../recipe.js";
import { DeadEnd, type DrawContext, loosened, type Survey, toNarrowing } from "./context.js";
import { advised, drawStruct } from "./draw.js";

const MOST_ATTEMPTS = 2000;
/** Large inputs get fewer attempts: as many as make this many elements. */
const MOST_ELEMENTS = 2_500_000;
const FEWEST_ATTEMPTS = 10;
const SURVEY_DRAWS = 40;

export interface Generated {
  text: string;
  /** Whether its sizes are the largest that the format allows. */
  maximal: boolean;
}

/** Every attempt at an input failed. Another style may still work. */
export class NoValidInput extends FormatError {}

export interface DrawOptions {
  /** Draw each size from up to the style's, rather than exactly it. */
  varySizes?: boolean;
  /** Skip parsing the result. For searches, which validate only what they are about to report. */
  unchecked?: boolean;
  attempts?: number;
}

const surveys = new WeakMap<StructNode, Survey>();

function newContext(random: Random, survey: Survey, style: InputStyle, varySizes = false): DrawContext {
  const { size = "max" } = style;
  return {
    random,
    survey,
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
    caps: new Map(),
    floor: 0,
    noise: 0,
    reached: { full: false, short: false },
    work: { done: 0 },
  };
}

export function surveyOf(struct: StructNode): Survey {
  let survey = surveys.get(struct);
  if (survey) return survey;
  survey = { sizes: new Map(), names: new Set(), hasGraph: false, hasWords: false, hasSigns: false, hasTests: false };
  for (let draw = 0, work = 0; draw < SURVEY_DRAWS && work < 200_000; draw++) {
    const context = {
      ...newContext(new Random("survey", draw), survey, { size: 3 + (draw >> 2), split: "few" }, true),
      enclosing: [],
    };
    try {
      drawStruct(struct, {}, context);
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
    }
    work += context.work.done;
  }
  surveys.set(struct, survey);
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
  let context = newContext(random, surveyOf(struct), style, options.varySizes);
  const { attempts = MOST_ATTEMPTS } = options;
  const failures = new Map<string, { count: number; remedy?: string }>();
  let attempt = 0;
  for (; attempt < attempts && (attempt < FEWEST_ATTEMPTS || context.work.done < MOST_ELEMENTS); attempt++) {
    const reached = { full: false, short: false };
    context.reached = reached;
    try {
      const value: Scope = drawStruct(struct, {}, loosened(context, attempt));
      const text = printInput(struct, value);
      if (!options.unchecked) parseInput(struct, text, { group: { name: "asked for", bounds: context.bounds } });
      return { text, maximal: !reached.short && (reached.full || context.survey.sizes.size === 0) };
    } catch (error) {
      if (!(error instanceof DeadEnd || error instanceof InvalidInput)) throw error;
      const remedy = error instanceof DeadEnd ? error.advice.remedy : undefined;
      failures.set(error.reason, { count: (failures.get(error.reason)?.count ?? 0) + 1, remedy });
      if (error instanceof DeadEnd) context = advised(context, error, attempt);
    }
  }
  const [commonest, { remedy = "Check the bounds" }] = [...failures].sort((a, b) => b[1].count - a[1].count)[0]!;
  throw new NoValidInput(`no valid input in ${attempt} tries: ${commonest}. ${remedy}`);
}
