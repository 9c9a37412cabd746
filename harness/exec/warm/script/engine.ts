// The warm process. It evaluates one compiled program again for each input, with stand-ins for its surroundings.

import fs from "node:fs";
import type vm from "node:vm";
import { serveRequests } from "../../channel.js";
import type { Form, ProbedInput } from "../protocol.js";
import {
  APPROXIMATE_RUN,
  formFor,
  IDLE,
  type WarmReply,
  type WarmRequest,
  type WarmResult,
  type WarmScript,
} from "../protocol.js";
import { lent } from "./lent.js";
import { FOR_ENGINE } from "./messages.js";
import { Probe } from "./probe.js";
import { compile, Realm } from "./realm.js";
import { current, Round } from "./round.js";

const TURNS_AT_ONCE = 64;
const MANY_WRITES = 1000;
/** Marking a run, or asking for the memory's peak, is a system call, which takes as long as a quick run does. */
const QUICK_RUNS = { markedAtFirst: 4096, markEveryMs: 1, longestMs: 0.2 };
/** A program that has none of these words leaves work for later only through a stand-in. */
const DEFERS_WORK = /promise|async|await|\.(then|catch)\b|nextTick|queueMicrotask/i;

interface Loaded {
  script: WarmScript;
  compiled: vm.Script;
  defersWork: boolean;
  probe?: Probe;
  realm?: Realm;
}

const forms: Partial<Record<Form, Loaded>> = {};
const progress = Buffer.alloc(4);
let peakBytes = 0;
let runs = 0;

function mark(run: number): void {
  progress.writeInt32LE(run);
  fs.writeSync(1, progress, 0, 4, 0);
}

const turns = { waiting: 0, wasCutShort: false, resume: (): void => {} };

function takeTurn(): void {
  turns.waiting--;
  turns.resume();
}

/** Node runs out ticks and promises between any two immediates, so many are queued at once to spare it polling. */
function nextTurn(): Promise<void> {
  if (turns.waiting === 0) for (; turns.waiting < TURNS_AT_ONCE; turns.waiting++) setImmediate(takeTurn);
  return new Promise((resolve) => {
    turns.resume = resolve;
  });
}

/**
 * Calls into the program, then lets its ticks and promises run out and unhandled rejections be reported. Node calls a
 * module from a promise and all else from outside one, which decides whether ticks or promises go first.
 */
function enter(round: Round, work: () => void, fromPromise = false): Promise<void> {
  if (fromPromise) round.attempt(work);
  else process.nextTick(() => round.attempt(work));
  return nextTurn();
}

/** Gives nothing if the round is over already, which is much quicker than a turn of the event loop. */
function runRound(program: Loaded, round: Round): Promise<void> | undefined {
  current.round = round;
  program.probe?.start((round.given as ProbedInput).probe!);
  if (program.defersWork) return runInTurns(program, round);
  round.attempt(() => program.realm!.start(round, program.probe));
  program.defersWork = round.hasWorkLeft;
  if (program.defersWork) return runInTurns(program, round, true);
  round.finish();
  return undefined;
}

async function runInTurns(program: Loaded, round: Round, hasStarted = false): Promise<void> {
  let settled = !program.script.isModule;
  const start = (): void => {
    const end = program.realm!.start(round, program.probe);
    if (settled) return;
    void (end as Promise<void>).then(() => {
      settled = true;
    });
  };
  await (hasStarted ? nextTurn() : enter(round, start, program.script.isModule));
  for (let task = round.nextTask(); task; task = round.nextTask()) await enter(round, task.run);
  if (!settled) round.stall();
  if (round.exitListeners.length > 0) await enter(round, () => round.callExitListeners());
  round.finish();
  // An uncaught error leaves ticks and rejections behind, which must not fall into the next round.
  while (turns.wasCutShort) {
    turns.wasCutShort = false;
    await nextTurn();
  }
}

/** The peak only ever rises, so the harness replaces a process once it has passed the mark. */
function passedMemoryMark({ warnBytes }: WarmScript): boolean {
  const before = peakBytes;
  peakBytes = 1024 * process.resourceUsage().maxRSS;
  return peakBytes > before && peakBytes > warnBytes;
}

function resultOf(round: Round, { probe, script }: Loaded, given: ProbedInput, ms: number): WarmResult {
  const { output, status, thrown, fault, writes } = round;
  return {
    output,
    status,
    thrown,
    fault,
    micros: Math.round(ms * 1000),
    writes: writes >= MANY_WRITES ? writes : undefined,
    nearMemoryLimit: ms > QUICK_RUNS.longestMs && passedMemoryMark(script),
    trace: probe?.finish(given.probe!, writes),
  };
}

async function serve(request: WarmRequest): Promise<WarmReply> {
  const results: WarmResult[] = [];
  const realms = new Set<Realm>();
  const deadline = performance.now() + request.budgetMs;
  let markDue = 0;
  for (const given of request.inputs) {
    const program = forms[formFor(given)]!;
    const isNew = !program.realm;
    if (isNew || request.fresh) program.realm = new Realm(program.compiled, !request.fresh);
    const realm = program.realm!;
    if (!request.fresh) realms.add(realm);
    let started = performance.now();
    const marksEach = request.marksEach || ++runs <= QUICK_RUNS.markedAtFirst;
    if (marksEach || started >= markDue) {
      mark(request.first + results.length + (marksEach ? 0 : APPROXIMATE_RUN));
      started = performance.now();
      markDue = started + QUICK_RUNS.markEveryMs;
    }
    const round = new Round(program.script, given, started);
    const rest = runRound(program, round);
    if (rest) await rest;
    if (round.uncovered) return { results: [], needsReal: `it uses ${round.uncovered}` };
    const now = performance.now();
    results.push(resultOf(round, program, given, now - started));
    realm.tidy();
    if (now > deadline || results.at(-1)!.nearMemoryLimit || (isNew && realm.findChange())) break;
  }
  const outer = lent.findChange();
  if (outer) return { results: [], needsReal: `it changes ${outer}` };
  if ([...realms].filter((realm) => realm.beganToLeakGlobals()).length > 0) return serve(request);
  const changed = [...realms].map((realm) => realm.findChange()).find(Boolean);
  return changed ? { ...(await serve({ ...request, fresh: true })), needsFresh: `it changes ${changed}` } : { results };
}

async function answer(request: WarmRequest): Promise<WarmReply> {
  for (const [form, script] of Object.entries(request.scripts))
    forms[form as Form] = {
      script,
      compiled: compile(script),
      defersWork: script.isModule || DEFERS_WORK.test(script.code),
      probe: script.counters ? new Probe(script.counters) : undefined,
    };
  const reply = await serve(request);
  mark(IDLE);
  return reply;
}

for (const event of ["uncaughtException", "unhandledRejection"])
  process.on(event, (error) => {
    turns.wasCutShort = true;
    current.round?.crash(error);
  });
// Without this, the handlers above would swallow a fault of the engine's own.
serveRequests(answer, FOR_ENGINE).catch(() => process.exit(70));
