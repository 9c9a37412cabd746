import type { Slot } from "../../exec/slot.js";
import type { Measurement, RunRequest } from "../../exec/types.js";
import { type CheckedFiles, type Checker, prepareCall, verdictOf } from "../checkers/call.js";
import { argumentsFor, type Check, REJECTING } from "../checkers/protocols.js";

/** The solution also waits while the interactor starts and thinks. */
const EXTRA_WALL_MS = 1000;

export interface Interaction {
  solution: Measurement;
  /** The interactor's verdict. */
  check: Check;
  /** Whether it gave that while the solution still ran. */
  judgeEndedFirst: boolean;
  transcript: string;
  /** What a testlib interactor wrote for the checker. */
  output?: string;
}

export async function interact(
  slot: Slot,
  solution: RunRequest,
  interactor: Checker,
  files: Omit<CheckedFiles, "output">,
): Promise<Interaction> {
  const { built, protocol, limits } = interactor;
  const output = slot.write("dialogue", "");
  const call = prepareCall(slot, interactor, { ...files, output });
  const wallMs = solution.limits.wallMs + EXTRA_WALL_MS;
  const { sides, endedFirst, transcript } = await slot.converse(
    { ...solution, limits: { ...solution.limits, wallMs } },
    // In a deadlock the solution is stopped first, so the interactor lives to report it.
    {
      program: built.program,
      limits: { ...limits, wallMs: 5 * wallMs + 2000 },
      args: argumentsFor(protocol, call),
      rejects: REJECTING[protocol],
      role: "trusted",
    },
  );
  const check = verdictOf(interactor, "interactor", sides[1], call);
  return {
    solution: sides[0],
    check,
    judgeEndedFirst: endedFirst === 1,
    transcript,
    output: protocol === "testlib" ? output : undefined,
  };
}
