// A multi-pass problem runs the solution again and again, each time on the input that its validator made of the last output.

import fs from "node:fs";
import path from "node:path";
import { succeeded } from "../../exec/describe.js";
import type { Slot } from "../../exec/slot.js";
import type { Measurement, RunRequest } from "../../exec/types.js";
import { type Checker, runChecker } from "../checkers/call.js";
import { NEXT_PASS } from "../checkers/protocols.js";
import { callInDialogue } from "./dialogue.js";
import type { Call, Io } from "./io.js";

const most = (a: number | null, b: number | null): number | null => (a === null || b === null ? null : Math.max(a, b));

/** The limits are for each pass, so a case is held to the most that any of them used. */
function withPeaks(last: Measurement, earlier = last): Measurement {
  const [wallMs, outputBytes] = [
    Math.max(last.wallMs, earlier.wallMs),
    Math.max(last.outputBytes, earlier.outputBytes),
  ];
  return {
    ...last,
    wallMs,
    outputBytes,
    cpuMs: most(last.cpuMs, earlier.cpuMs),
    peakBytes: most(last.peakBytes, earlier.peakBytes),
  };
}

export async function callInPasses(
  slot: Slot,
  io: Io & { kind: "passes" },
  validator: Checker,
  request: RunRequest,
  answer: string,
): Promise<Call> {
  const transcripts: string[] = [];
  let measured: Measurement | undefined;
  const runPass = async (pass: number, input: string): Promise<Call> => {
    const checker = { ...validator, pass };
    if (io.isInteractive)
      return callInDialogue(slot, checker, request, { input, answer, output: slot.path("dialogue") });
    const run = await slot.run({ ...request, input });
    return {
      measured: run,
      check: succeeded(run) ? await runChecker(slot, checker, { input, answer, output: run.output }) : undefined,
    };
  };
  for (let pass = 1, input = request.input!; pass <= io.most; pass++) {
    const { check, dialogue, ...call } = await runPass(pass, input);
    measured = withPeaks(call.measured, measured);
    if (dialogue) transcripts.push(dialogue.transcript);
    if (!check?.hasNextPass || !succeeded(measured)) {
      const message = check?.verdict === "WA" ? `in pass ${pass}: ${check.message}` : check?.message;
      return {
        measured,
        check: check && { ...check, message, hasNextPass: undefined },
        dialogue: dialogue && { ...dialogue, transcript: transcripts.join("---\n") },
      };
    }
    input = slot.path("pass");
    fs.renameSync(path.join(slot.path("feedback"), NEXT_PASS), input);
  }
  const message = `The output validator, ${validator.built.source}, asked for more than ${io.most} passes. Raise validation_passes in problem.yaml.`;
  return { measured: measured!, check: { verdict: "JE", message } };
}
