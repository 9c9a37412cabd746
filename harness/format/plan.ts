import type { Design } from "./design/design.js";
import { HACKS } from "./design/hacks.js";
import { designFrom } from "./design/sketch.js";
import type { Format } from "./format.js";
import type { Edition } from "./generate/context.js";
import { LATEST_EDITION } from "./generate/context.js";
import { surveyOf } from "./generate/generate.js";
import { plainSizes } from "./generate/sizes.js";
import { FormatError } from "./model.js";
import type { Bounds, Recipe } from "./recipe.js";

/** One case to make. Its seed comes from its label and the problem's secret, so adding a case changes no other. */
export interface PlannedCase {
  /** Its path below tests/, without the extension. */
  name: string;
  label: string;
  seed: string;
  recipe: Recipe<unknown>;
  group: string | undefined;
  /** Whether it is one of the default set, which is left out if it only repeats another case. */
  isDefault: boolean;
  design?: Design;
}

type NamedRecipe = [name: string, recipe: Recipe<unknown>, design?: Design];

/** The default set. Each comes with whether it applies. A group gets a `brief` set. */
function defaultCases(format: Format<unknown>, brief: boolean, edition: Edition): NamedRecipe[] {
  const survey = surveyOf(format.struct, edition);
  const { hasGraph, hasTests, hasWords, hasSigns } = survey;
  const hasSeveralSizes = !hasGraph && plainSizes(survey).length > 1;
  const table: [name: string, recipe: Recipe<unknown>, applies: boolean][] = [
    ["min", { size: "min", values: "min", sign: "positive" }, true],
    ["min-negative", { size: "min", values: "min", sign: "negative" }, hasSigns],
    ["positive", { size: 6, magnitude: 20, sign: "positive" }, hasSigns],
    ["negative", { size: 6, magnitude: 20, sign: "negative" }, hasSigns],
    ["min-size", { size: "min", values: "max" }, true],
    ["pair", { size: 2, magnitude: 4, split: "few" }, !brief],
    ["triple", { size: 3, magnitude: 12, split: "few" }, !brief],
    ["tiny", { size: 6, magnitude: 8, split: "few", count: brief ? 1 : 2 }, true],
    ["edges", { size: 12, values: "edges", split: "few" }, true],
    ["repeats", { size: 20, magnitude: 30, values: "few", split: "few" }, !brief],
    ["small", { size: 80, magnitude: 120, split: "few" }, !brief],
    ["mixed", { size: 300, values: "mixed", split: "many" }, true],
    ["medium", { size: 3000, values: "mixed" }, !brief],
    ["max-random", {}, true],
    ["max-values", { values: "max", shape: "path" }, true],
    ["max-equal", { values: "equal", shape: "star" }, !brief],
    ["max-low", { values: "min", shape: "binary" }, !brief],
    ["max-sorted", { order: "sorted", values: "mixed", shape: "caterpillar" }, !brief],
    ["max-reversed", { order: "reversed", shape: "path" }, !brief],
    ["two-letters", { size: 200, magnitude: 1, balance: "first", split: "few" }, hasWords],
    ["max-periodic", { magnitude: 1, order: "alternating" }, hasWords],
    ["max-first-size", { balance: "first", values: "few" }, hasSeveralSizes],
    ["max-last-size", { balance: "last", values: "mixed" }, hasSeveralSizes],
    ["max-dense", { shape: "dense" }, hasGraph],
    ["max-few-tests", { split: "few", values: "mixed" }, hasTests],
    ["max-many-tests", { split: "many", magnitude: 5 }, hasTests],
  ];
  const hacks = edition > 1 && !brief ? HACKS.filter((hack) => hack.applies(survey)) : [];
  return [
    ...table.filter(([, , applies]) => applies).map(([name, recipe]): NamedRecipe => [name, recipe]),
    ...hacks.map(
      ({ name, sketch, size }): NamedRecipe => [name, { ...sketch.style, size }, designFrom(sketch, survey)],
    ),
  ];
}

/** Every case of a format's plan: each group's, then those of no group. */
export function planCases(format: Format<unknown>, edition = LATEST_EDITION, secret?: string): PlannedCase[] {
  const { cases, groups, defaults } = format.plan;
  const stray = cases.find(
    ({ recipe }) => recipe.group !== undefined && !groups.some(({ name }) => name === recipe.group),
  );
  if (stray)
    throw new FormatError(
      `the case "${stray.name}" is in the group "${stray.recipe.group}", which the plan lacks. Add it with .group()`,
    );

  const casesOf = (group: string | undefined, bounds: Bounds): PlannedCase[] => {
    const own = cases
      .filter(({ recipe }) => recipe.group === group)
      .map(({ name, recipe }): NamedRecipe => [name, recipe]);
    const standard = defaults
      ? defaultCases(format, group !== undefined, edition).filter(([name]) => !own.some(([other]) => other === name))
      : [];
    const folder = group === undefined ? "" : `${group}/`;
    return [...standard, ...own]
      .flatMap(([name, given, design], at) => {
        const { count = 1 } = given;
        if (!Number.isInteger(count) || count < 1 || count > 1000)
          throw new FormatError(`the case "${name}" has a count of ${count}. Give one from 1 to 1000`);
        const recipe =
          "value" in given || "generator" in given ? given : { ...given, bounds: { ...bounds, ...given.bounds } };
        return Array.from({ length: count }, (_, copy) => ({
          title: count > 1 ? `${name}-${copy + 1}` : name,
          recipe,
          design,
          isDefault: at < standard.length,
        }));
      })
      .map(({ title, ...rest }, at) => ({
        name: `${folder}${String(at + 1).padStart(2, "0")}-${title}`,
        label: folder + title,
        seed: secret ? `${secret} ${folder}${title}` : folder + title,
        group,
        ...rest,
      }));
  };
  return [...groups.flatMap(({ name, bounds }) => casesOf(name, bounds)), ...casesOf(undefined, {})];
}
