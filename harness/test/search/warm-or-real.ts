// Runs a source in the warm engine and in a real process, to compare them.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { FOR_HARNESS } from "../../exec/warm/script/messages.js";
import { ScriptProcess, warmScriptOf } from "../../exec/warm/script/script-process.js";
import { errorKind } from "../../search/engines/engine.js";
import { withSession } from "../../session/session.js";
import { folderWith, write } from "../helpers.js";
import { PRELUDE, randomRuns } from "./stand-in-programs.js";

const LIMITS = { cpuMs: 20_000, wallMs: 20_000, memoryBytes: 2 ** 28, outputBytes: 2 ** 24 };

/** With the streams that the judge gives: files for stdin and stdout, and a pipe for stderr. */
function runReal(folder, code, input) {
  write(folder, { "real.cjs": code, in: input });
  const files = [fs.openSync(path.join(folder, "in"), "r"), fs.openSync(path.join(folder, "out"), "w")];
  const options = { cwd: folder, env: {}, stdio: [...files, "pipe"], timeout: 60_000 };
  const { status, stderr } = spawnSync(process.execPath, ["real.cjs"], options);
  for (const file of files) fs.closeSync(file);
  // As latin1, so that it is bytes that are compared.
  return { output: fs.readFileSync(path.join(folder, "out"), "latin1"), status, thrown: errorKind(`${stderr}`) };
}

/** `work` gets a function that expects a source to agree or be given up, and returns the mode that it ran in. */
export function withComparison(work) {
  const folder = folderWith({ "main.js": "" });
  return withSession({}, async (session) => {
    const { program } = await session.buildTrusted(path.join(folder, "main.js"), "program");
    const warm = new ScriptProcess(session.executor, program, LIMITS);
    const script = warmScriptOf(program, LIMITS);
    return work(async (source, input = "7\n") => {
      const code = PRELUDE + source;
      const request = { scripts: { plain: { ...script, code } }, fresh: false, first: 0, budgetMs: 60_000 };
      // Asked directly, which spares a restart for each program that is given up.
      const resident = await warm.start();
      const results = [];
      let reply = await resident.ask({ ...request, inputs: [{ input }] }, FOR_HARNESS);
      results.push(...reply.results);
      const mode = reply.needsFresh ? "fresh" : "shared";
      if (!reply.needsReal)
        reply = await resident.ask(
          {
            ...request,
            scripts: {},
            fresh: mode === "fresh",
            inputs: [{ input }, { input }],
          },
          FOR_HARNESS,
        );
      if (reply.needsReal?.startsWith("it changes")) await warm.close();
      if (reply.needsReal) return "real";
      const real = runReal(folder, code, input);
      for (const { output, status, thrown } of [...results, ...reply.results]) {
        const bytes = output.isWellFormed() ? Buffer.from(output).toString("latin1") : output;
        expect({ output: bytes, status, thrown: errorKind(thrown ?? "") }, source).toEqual(real);
      }
      return mode;
    });
  });
}

export function expectRandomProgramsToAgree(seed, numRuns) {
  return withComparison(async (compare) => {
    let stayed = 0;
    const agrees = fc.asyncProperty(randomRuns, async ({ source, input }) => {
      if ((await compare(source, input)) !== "real") stayed++;
    });
    await fc.assert(agrees, { seed, numRuns, unbiased: true });
    // An engine that gave everything up would agree too.
    expect(stayed / numRuns).toBeGreaterThan(0.3);
  });
}
