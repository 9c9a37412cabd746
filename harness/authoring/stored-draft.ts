// A draft in the cache, for a command that needs a format where the problem has none.

import { CannotDraft } from "../format/draft/guess.js";
import type { Draft } from "../format/draft/source.js";
import type { ReadyProblem } from "../judge/io/io.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { clip } from "../support/text.js";
import { type DraftSources, draftFrom } from "./draft-format.js";

const listed = (lines: string[]): string => lines.map((line) => `\n  ${line}`).join("");

/** Writes a draft to the cache. */
export function storeDraft(
  session: Session,
  problem: ReadyProblem,
  solution: string,
  { against, goesBeyondSamples }: DraftSources,
): Draft & { file: string; basis: string } {
  try {
    const draft = draftFrom(problem, { solution, against: against && session.file(against), goesBeyondSamples });
    return { ...draft, file: session.cache.storeText(draft.source, "format.ts") };
  } catch (error) {
    if (!(error instanceof CannotDraft)) throw error;
    const remedy = problem.function ? "types and samples" : "a sample, such as 1.in beside it";
    throw new InputError(
      `${solution}: there is no format.ts, and the inputs cannot be guessed, as ${error.message}. Add ${remedy}, a format.ts, or --gen FILE.`,
    );
  }
}

/** The same, and tells the user what it assumes. */
export function storeDraftAndTell(...args: Parameters<typeof storeDraft>): { file: string; assumptions: string[] } {
  const { file, assumptions, unread, basis } = storeDraft(...args);
  const assumed =
    assumptions.length > 0
      ? `From ${basis}, it is assumed that:${listed(assumptions)}`
      : `One was drafted from ${basis}.`;
  const ignored =
    unread.length > 0
      ? `\nThe inputs may break these constraints, which could not be read:${listed(unread.map((line) => clip(line, 200)))}`
      : "";
  args[0].notice(`There is no format.ts. ${assumed}${ignored}`);
  return { file, assumptions };
}
