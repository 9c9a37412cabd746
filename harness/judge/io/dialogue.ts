import type { Slot } from "../../exec/slot.js";
import type { RunRequest } from "../../exec/types.js";
import { type CheckedFiles, type Checker, prepareCall, verdictOf } from "../checkers/call.js";
import { argumentsFor, REJECTING } from "../checkers/protocols.js";
import type { Call } from "./io.js";

/** The solution also waits while the interactor starts and thinks. */
const EXTRA_WALL_MS = 1000;

/** Runs a program and an interactor, each reading what the other writes. */
export async function callInDialogue(
  slot: Slot,
  interactor: Checker,
  request: RunRequest,
  files: CheckedFiles,
): Promise<Call> {
  const { built, protocol, limits } = interactor;
  const call = prepareCall(slot, interactor, files);
  const wallMs = request.limits.wallMs + EXTRA_WALL_MS;
  const { sides, endedFirst, transcript } = await slot.converse(
    { ...request, input: undefined, limits: { ...request.limits, wallMs } },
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
  return { measured: sides[0], check, dialogue: { endedFirst: endedFirst === 1, transcript } };
}
