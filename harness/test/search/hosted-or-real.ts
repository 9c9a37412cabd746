// Runs a C, C++ or Python program in its warm host and in real processes, to compare them.

import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { prepareProblem } from "../../commands/prepare.js";
import { judgeableFor } from "../../judge/judge-case.js";
import { engineFor } from "../../search/engines/choose.js";
import { failureKind } from "../../search/engines/engine.js";
import { withSession } from "../../session/session.js";
import { folderWith, PROGRAMS, SUM_CASE } from "../helpers.js";

/** A long input comes first, so that any of it that is left over shows. It takes more than one read, too. */
export const INPUTS = [`3000\n${"123 ".repeat(3000)}\r\n`, "2\n5 -8"];

export const programNamed = (name) => path.join(PROGRAMS, "warm", name);
export const fileWith = (name, source) => path.join(folderWith({ [name]: source }), name);
/** Each of the habits on each of the inputs. */
export const jobsFor = (habits, inputs = ["2\n5 -8\n"]) =>
  habits.split(/\s+/).flatMap((habit) => inputs.map((input) => ({ input, args: [habit] })));

/** `work` gets a function that makes a new engine for the file, and the problem's folder. */
export function withEngines(file, work, options = {}) {
  const problem = folderWith(SUM_CASE);
  return withSession({ timeLimitMs: 20_000, memoryLimitMiB: 64, outputLimitMiB: 1, ...options }, async (session) => {
    const ready = await prepareProblem(session, await session.findProblem(problem));
    const solution = await judgeableFor(session, ready, await session.buildTrusted(file, "program"));
    const newEngine = () => {
      const notices = [];
      return { engine: engineFor(session, solution, { onNotice: (text) => notices.push(text) }), notices };
    };
    return work(newEngine, problem);
  });
}

export async function runAll(engine, jobs, options) {
  const outcomes = [];
  while (outcomes.length < jobs.length) outcomes.push(...(await engine.run(jobs.slice(outcomes.length), options)));
  return outcomes;
}

/** The jobs, twice over in one host, must give what real processes give. Returns each job's failure or output. */
async function compare(engine, jobs, isWarm) {
  const real = await runAll(engine.real, jobs);
  const twice = await runAll(engine, [...jobs, ...jobs]);
  const essence = (outcome) => [outcome.output, outcome.status, failureKind(outcome)];
  for (const [at, outcome] of twice.entries()) {
    const { args, input } = jobs[at % jobs.length];
    const label = `run ${at}: ${args ?? input.slice(0, 20)}`;
    expect.soft(essence(outcome), label).toEqual(essence(real[at % jobs.length]));
    if (isWarm) expect.soft(outcome.attempt === undefined, `${label} was warm`).toBe(true);
  }
  return real.map(({ failure, output }) => failure ?? output);
}

export async function expectToStayWarm({ engine, notices }, jobs) {
  const results = await compare(engine, jobs, true);
  expect(notices).toEqual([]);
  return results;
}

export async function expectToMove({ engine, notices }, jobs, reason) {
  const results = await compare(engine, jobs, false);
  expect(notices).toEqual([expect.stringContaining(`runs in real processes, which is slower, as ${reason}.`)]);
  return results;
}

/** The habits `flood`, `memory` and `hang` each break a limit, and the run after each is as good as ever. */
export async function expectLimitsToHold({ engine, notices }, usualHabit) {
  const [usual] = jobsFor(usualHabit);
  const [{ output }] = await engine.real.run([usual]);
  for (const [habit, failure, timeoutMs] of [
    ["flood", "OLE"],
    ["memory", "MLE"],
    ["hang", "TLE", 50],
  ]) {
    expect((await engine.run(jobsFor(habit), { timeoutMs }))[0].failure, habit).toBe(failure);
    const [after] = await engine.run([usual]);
    expect([after.output, after.attempt], `after ${habit}`).toEqual([output, undefined]);
  }
  expect(notices).toEqual([]);
}

/** The habits `reads-path` and `writes-path` open the file that their input names. `refusal` is what they then give. */
export async function expectConfinement(newEngine, problem, refusal) {
  const outside = path.join(folderWith(), "written");
  for (const [habit, file] of [
    ["reads-path", path.join(problem, "1.ans")],
    ["writes-path", outside],
  ]) {
    const [{ failure, output }] = await newEngine().engine.run(jobsFor(habit, [file]));
    expect(failure ?? output, habit).toBe(refusal);
  }
  expect(fs.existsSync(outside)).toBe(false);
}
