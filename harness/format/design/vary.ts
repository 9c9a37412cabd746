// Makes up designs, and changes them a step at a time.

import type { Survey } from "../generate/context.js";
import { plainSizes } from "../generate/sizes.js";
import type { Random } from "../random.js";
import { RECIPE_CHOICES } from "../recipe.js";
import type { Design, FieldFacts, Shape } from "./design.js";
import { LAYOUTS } from "./graph-layouts.js";
import { GRID_PATTERNS } from "./grid-patterns.js";
import { PATTERNS } from "./patterns.js";
import { RELATIONS } from "./relations.js";
import { SHARES } from "./shares.js";
import { FAMILIES } from "./special-numbers.js";

const [LINEAR, GRIDS, GRAPHS] = [Object.keys(PATTERNS), Object.keys(GRID_PATTERNS), Object.keys(LAYOUTS)];
const [RELATION_NAMES, SHARE_NAMES, FAMILY_NAMES] = [
  Object.keys(RELATIONS),
  Object.keys(SHARES),
  Object.keys(FAMILIES),
];
const PLAIN_RANGES = ["low", "low", "least", "high", "spread"];
/** Much of what breaks programs is one of these, so they are picked more often than the other patterns. */
const COMMON = ["equal", "equal", "ascending", "ascending", "random", "two", "outlier", "halves"];

export class Designer {
  readonly #fields: [string, FieldFacts][];
  readonly #sizes: string[];

  /** `constants` are those of the program under test. */
  constructor(
    readonly survey: Survey,
    readonly constants: number[],
  ) {
    this.#fields = [...survey.fields];
    this.#sizes = plainSizes(survey);
  }

  invent(random: Random): Design {
    const design: Design = { seed: random.int(0, 1e9), style: this.#style(random), shares: {}, shapes: {} };
    let before: [Shape, FieldFacts] | undefined;
    for (const [name, facts] of this.#fields) {
      if (random.chance(0.2)) continue;
      const isAlike = before?.[1].kind === facts.kind && before[1].stands === facts.stands && random.chance(0.4);
      const chosen = isAlike ? Object.assign({}, before![0], this.#detail(facts, random)) : this.#shape(facts, random);
      design.shapes[name] = chosen;
      before = [chosen, facts];
    }
    for (const name of this.#sizes) if (random.chance(0.35)) design.shares[name] = random.pick(SHARE_NAMES);
    return design;
  }

  /** A copy with one or a few things changed. `other` is a design to borrow from. */
  vary(parent: Design, other: Design, random: Random): Design {
    const design = { ...parent, shares: { ...parent.shares }, shapes: { ...parent.shapes } };
    do {
      const kind = random.int(0, 9);
      if (kind < 2 && this.#sizes.length > 0) design.shares[random.pick(this.#sizes)] = random.pick(SHARE_NAMES);
      else if (kind === 2 || this.#fields.length === 0)
        Object.assign(design, { seed: random.int(0, 1e9), style: this.#style(random), lopsided: random.chance(0.3) });
      else this.#varyShape(design, other, random);
    } while (random.chance(0.35));
    return design;
  }

  #varyShape({ shapes }: Design, other: Design, random: Random): void {
    const [name, facts] = random.pick(this.#fields);
    const [old, borrowed] = [shapes[name], other.shapes[name]];
    if (borrowed && random.chance(0.15)) shapes[name] = borrowed;
    else if (!old || random.chance(0.3)) shapes[name] = this.#shape(facts, random);
    else if (old.later && random.chance(0.4)) shapes[name] = { ...old, later: this.#plainShape(facts, random) };
    else shapes[name] = { ...old, ...this.#detail(facts, random) };
    // Fields that go together, such as two coordinates, often have to change together.
    if (random.chance(0.25))
      for (const [twin, { kind, stands }] of this.#fields)
        if (kind === facts.kind && stands === facts.stands) shapes[twin] = shapes[name];
  }

  #style(random: Random): Design["style"] {
    return {
      values: random.pick(["random", "random", "mixed", "min", "max", "edges"] as const),
      split: this.survey.hasTests ? random.pick(RECIPE_CHOICES.split) : undefined,
      sign: this.survey.hasSigns ? random.pick(RECIPE_CHOICES.sign) : undefined,
    };
  }

  #shape(facts: FieldFacts, random: Random): Shape {
    const made = this.#plainShape(facts, random);
    if (facts.hasSource && /word|number/.test(facts.kind) && random.chance(0.5))
      made.relation = random.pick(RELATION_NAMES);
    if (facts.hasBrackets && random.chance(0.6)) made.closing = random.pick(["balanced", "nested"] as const);
    if (facts.stands === "many" && facts.kind !== "word" && random.chance(0.2))
      made.later = this.#plainShape(facts, random);
    return made;
  }

  #plainShape(facts: FieldFacts, random: Random): Shape {
    const common = { pattern: patternFor(facts, random), tweak: tweakOf(random), inverse: random.chance(0.5) };
    return Object.assign(common, facts.kind === "graph" ? arrangementOf(random) : this.#range(facts, random));
  }

  #detail(facts: FieldFacts, random: Random): Partial<Shape> {
    const kind = random.int(0, 5);
    if (kind === 0) return { pattern: patternFor(facts, random) };
    if (kind === 1) return { tweak: tweakOf(random) };
    if (kind === 2) return { inverse: random.chance(0.5) };
    if (facts.kind === "graph") return arrangementOf(random);
    if (kind === 3 && facts.hasSource)
      return { relation: random.chance(0.8) ? random.pick(RELATION_NAMES) : undefined };
    if (kind === 4 && facts.stands === "many" && facts.kind !== "word")
      return { later: random.chance(0.8) ? this.#plainShape(facts, random) : undefined };
    return this.#range(facts, random);
  }

  #range({ kind, hasNeighbour }: FieldFacts, random: Random): Pick<Shape, "range" | "amount"> {
    if (hasNeighbour && (kind === "index" || kind === "number") && random.chance(0.3))
      return { range: random.chance(0.7) ? "beside" : "after", amount: random.int(-1, 1) };
    if (kind !== "number" || random.chance(0.55))
      return { range: random.pick(PLAIN_RANGES), amount: random.chance(0.7) ? 0 : random.int(1, 3) };
    if (random.chance(0.1)) return { range: "twoDigits", amount: random.int(0, 1e6) };
    if (random.chance(0.4))
      return { range: random.pick(FAMILY_NAMES), amount: random.chance(0.5) ? 0 : random.int(0, 30) };
    const amount =
      this.constants.length > 0 && random.chance(0.6) ? random.pick(this.constants) : 2 ** random.int(1, 32);
    return { range: random.pick(["centred", "around", "around", "multiples", "multiples"]), amount };
  }
}

function patternFor({ kind, stands }: FieldFacts, random: Random): string {
  if (kind === "graph") return random.pick(GRAPHS);
  if (stands === "cell" && random.chance(0.7)) return random.pick(GRIDS);
  if (stands === "once" && kind !== "word") return random.pick(["equal", "equal", "random"]);
  return random.pick(random.chance(0.45) ? COMMON : LINEAR);
}

const tweakOf = (random: Random): number => (random.chance(0.6) ? random.int(0, 2) / 2 : random.int(0, 1000) / 1000);

const arrangementOf = (random: Random): Pick<Shape, "labels" | "edgeOrder"> => ({
  labels: random.pick(["plain", "plain", "reversed", "shuffled"] as const),
  edgeOrder: random.pick(["forward", "backward", "shuffled"] as const),
});

/** The designs that are one step plainer, the largest steps first. */
export function* plainerDesigns(design: Design): Iterable<Design> {
  const without = <T>(record: Record<string, T>, name: string): Record<string, T> =>
    Object.fromEntries(Object.entries(record).filter(([key]) => key !== name));
  const reshaped = (name: string, made: Shape): Design => ({ ...design, shapes: { ...design.shapes, [name]: made } });
  if (design.lopsided) yield { ...design, lopsided: undefined };
  for (const name in design.shares) yield { ...design, shares: without(design.shares, name) };
  for (const [name, given] of Object.entries(design.shapes)) {
    yield { ...design, shapes: without(design.shapes, name) };
    for (const key of ["later", "relation", "closing", "inverse", "labels", "edgeOrder"] as const)
      if (given[key]) yield reshaped(name, { ...given, [key]: undefined });
    if (given.range && given.range !== "low") yield reshaped(name, { ...given, range: undefined, amount: undefined });
    if (given.pattern !== "equal" && !LAYOUTS[given.pattern])
      yield reshaped(name, { ...given, pattern: "equal", tweak: 0 });
  }
  if (design.style.values) yield { ...design, style: { ...design.style, values: undefined } };
}
