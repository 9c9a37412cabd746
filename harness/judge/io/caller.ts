import fs from "node:fs";
import { buildShellValidator } from "../../build/shell-validator.js";
import type { Built } from "../../build/types.js";
import { findDifference, matches } from "../../compare/difference.js";
import { succeeded } from "../../exec/describe.js";
import type { Slot } from "../../exec/slot.js";
import type { RunLimits, RunRequest } from "../../exec/types.js";
import { DEFAULT_LIMITS, type Judging } from "../../problem/types.js";
import type { Session } from "../../session/session.js";
import { mapValues, remember } from "../../support/collections.js";
import { hashFile, isFile } from "../../support/files.js";
import { hashValue } from "../../support/hash.js";
import { settleAll } from "../../support/parallel.js";
import { type CheckedFiles, type Checker, runChecker } from "../checkers/call.js";
import type { Check } from "../checkers/protocols.js";
import { trustedStops } from "../limits.js";
import { callInDialogue } from "./dialogue.js";
import { callWithFiles } from "./files.js";
import { type CallTexts, checkForResult, checkResult, resultMatches } from "./function-call.js";
import { type Call, type CaseData, type Io, type IoTraits, mapPrograms, type ProblemSpec, traitsOf } from "./io.js";
import { callInPasses } from "./passes.js";

/** An `Io` with its checkers and its interactor built. It calls programs, and checks what they print. */
export class Caller {
  readonly traits: IoTraits;
  /** Changes with anything in the `Io`, or in its programs, that bears on a result. */
  readonly key: string;
  /** The source files of its programs, which a worker needs in order to build them. */
  readonly sources: string[];

  /** `limits` are for its own programs. */
  constructor(
    readonly io: Io,
    readonly programs: Map<Judging, Built>,
    readonly limits: RunLimits,
  ) {
    this.traits = traitsOf(io);
    const idOf = (program: Judging): string => programs.get(program)?.program.id ?? hashFile(program.file);
    this.key = hashValue(mapPrograms(io, (program) => [program.protocol, idOf(program)]));
    this.sources = [...programs.values()].flatMap(({ inputs }) => inputs.filter(isFile));
  }

  async call(slot: Slot, request: RunRequest, testCase: CaseData): Promise<Call> {
    const { io } = this;
    switch (io.kind) {
      case "stdio":
        return slot.run(request).then((run) => ({ measured: run, output: run.output, folder: run.folder }));
      case "function": {
        const run = await slot.run(request);
        const check = succeeded(run) ? checkForResult(run.output) : undefined;
        return { measured: run, output: check ? undefined : run.output, check };
      }
      case "files":
        return callWithFiles(slot, io, request);
      case "dialogue": {
        const { input, answer = slot.write("expected", "") } = testCase;
        const files = { input, answer, output: slot.write("dialogue", "") };
        const call = await callInDialogue(slot, this.#checker(io.interactor, testCase), request, files);
        // A testlib interactor writes a file for the checker, which then decides.
        const defers = call.check?.verdict === "AC" && io.interactor.protocol === "testlib" && io.checkers.length > 0;
        return defers ? { ...call, check: await this.check(slot, { ...testCase, ...files }) } : call;
      }
      case "passes":
        return callInPasses(
          slot,
          io,
          this.#checker(io.validator, testCase),
          request,
          testCase.answer ?? slot.write("expected", ""),
        );
    }
  }

  /** Whether an output is right. With several checkers, all must accept. */
  async check(slot: Slot, testCase: CaseData & CheckedFiles): Promise<Check> {
    const { output, answer, comparison = this.io.comparison } = testCase;
    let check: Check = { verdict: "AC" };
    for (const checker of this.io.checkers)
      if (check.verdict === "AC")
        check = { ...check, ...(await runChecker(slot, this.#checker(checker, testCase), testCase)) };
    if (this.io.checkers.length > 0) return check;
    if (this.io.kind === "function") {
      const texts = mapValues({ input: testCase.input, answer, output }, (file) => fs.readFileSync(file, "utf8"));
      return checkResult(this.io.function.name, texts, comparison);
    }
    const difference = findDifference({ file: output }, { file: answer }, comparison);
    if (!difference) return check;
    const { line, column, summary } = difference;
    return { verdict: "WA", message: `line ${line}, column ${column}: ${summary}`, difference };
  }

  /** Whether the comparison accepts an output. The checkers are not asked. */
  matches(texts: CallTexts): boolean {
    const { io } = this;
    if (io.kind === "function") return resultMatches(io.function.name, texts, io.comparison);
    return matches(Buffer.from(texts.output), Buffer.from(texts.answer), io.comparison);
  }

  #checker(program: Judging, { checkerArgs: args = this.io.args, points: casePoints }: CaseData): Checker {
    return {
      built: this.programs.get(program)!,
      protocol: program.protocol,
      limits: this.limits,
      args,
      casePoints: program.givesPercent ? 100 : casePoints,
    };
  }
}

/** For generators and checkers, which use the standard streams whatever the problem asks of solutions. */
export const STDIO = new Caller(
  { kind: "stdio", comparison: { mode: "lines" }, checkers: [], args: [] },
  new Map(),
  trustedStops(DEFAULT_LIMITS),
);

const callers = new WeakMap<Io, Promise<Caller>>();

/** A problem's caller, built once. Rejects with JudgeError if one of its programs does not compile. */
export function callerFor(session: Session, { io, limits }: ProblemSpec): Promise<Caller> {
  return remember(callers, io, async () => {
    const programs: Judging[] = [];
    // A driver is no program until a solution is built with it.
    mapPrograms({ ...io, drivers: [] }, (program) => programs.push(program));
    const build = async (program: Judging): Promise<[Judging, Built]> => {
      const { file, companions, includes } = program;
      const role = io.checkers.includes(program) ? "checker" : "interactor";
      if (program.hasShellScripts) return [program, await buildShellValidator(session, file, companions ?? [])];
      return [program, await session.buildTrusted(file, role, { companions, includes })];
    };
    return new Caller(io, new Map(await settleAll(programs.map(build))), trustedStops(limits, io.checkerLimits));
  });
}
