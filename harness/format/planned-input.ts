import type { Edition } from "./generate/context.js";
import { checkStyle, generateInput, NoValidInput } from "./generate/generate.js";
import type { StructNode } from "./model.js";
import type { PlannedCase } from "./plan.js";
import { Random } from "./random.js";
import type { InputStyle } from "./recipe.js";

/** `text` is absent for a default case that is left out. `note` says why it is not as planned. */
export interface PlannedInput {
  text?: string;
  note?: string;
}

/** What to fall back on, nearest to the style first. A case's own bounds always hold. */
function looserStyles(style: InputStyle): [InputStyle, string][] {
  const { bounds, size = "max" } = style;
  const largest = size === "max" ? Number.POSITIVE_INFINITY : size === "min" ? 0 : size;
  const smaller = [1000, 30, 5, 2].filter((fewer) => fewer < largest);
  return [
    [{ bounds, size }, "has random values instead"],
    ...smaller.map((fewer): [InputStyle, string] => [{ ...style, size: fewer }, `has only about ${fewer} elements`]),
  ];
}

/** The input of a case that is given by a style. Throws NoValidInput if a named case cannot be made at all. */
export function drawPlanned(struct: StructNode, planned: PlannedCase, edition: Edition): PlannedInput {
  const { seed, design, isDefault } = planned;
  const style = planned.recipe as InputStyle;
  checkStyle(struct, style);
  let first: NoValidInput | undefined;
  for (const [tried, words] of [[style, ""] as const, ...looserStyles(style)]) {
    try {
      const { text } = generateInput(struct, new Random(seed), tried, { edition, design: first ? undefined : design });
      return { text, note: first && `${words}, as ${first.reason}` };
    } catch (error) {
      if (!(error instanceof NoValidInput)) throw error;
      first ??= error;
    }
  }
  if (!isDefault) throw first;
  // Throws if the format has no valid input at all, which no note should hide.
  generateInput(struct, new Random(seed), { bounds: style.bounds, size: 30 }, { edition, varySizes: true });
  return { note: `is left out, as ${first!.reason}` };
}
