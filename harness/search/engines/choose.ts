import type { Built } from "../../build/types.js";
import { type Runnable, trustedRunnable } from "../../judge/attempt.js";
import { type Caller, callerFor } from "../../judge/io/caller.js";
import { callingOf, type ReadyProblem } from "../../judge/io/io.js";
import type { Session } from "../../session/session.js";
import { settleAll } from "../../support/parallel.js";
import { Oracles } from "../oracles.js";
import type { Engine } from "./engine.js";
import { ProcessEngine } from "./process-engine.js";
import { WarmEngine, type WarmSettings } from "./warm-engine.js";

/** The quickest engine that can run a program. Without `warm`, that is always real processes. */
export function engineFor(
  { executor }: Pick<Session, "executor">,
  runnable: Runnable,
  warm: WarmSettings | undefined,
): Engine {
  const real = new ProcessEngine(executor, runnable);
  const { script, host } = runnable.built.program;
  return warm && (script || host) && runnable.caller.traits.warm ? new WarmEngine(real, warm) : real;
}

/** Builds the programs that a problem's searches trust, and gives each its engine. */
export class TrustedEngines {
  constructor(
    readonly session: Session,
    readonly problem: ReadyProblem,
    readonly warm: WarmSettings | undefined,
  ) {}

  async generator(file: string): Promise<Engine> {
    return this.#engine(await this.session.buildTrusted(file, "generator"));
  }

  /** Only a checker.ts has a way to be run warm. */
  async checker(): Promise<Engine | undefined> {
    const { io, programs, traits } = await callerFor(this.session, this.problem);
    const [checker] = io.checkers;
    return checker?.protocol === "tsjudge" && traits.hasOutput ? this.#engine(programs.get(checker)!) : undefined;
  }

  /** The oracles, the most trusted first. A dialogue has none, as its interactor decides. */
  async oracles(files: string[], lastIsReference: boolean, mayRefuse = false): Promise<Oracles> {
    const { session, problem } = this;
    const caller = await callerFor(session, problem);
    const builds = await settleAll(
      (caller.traits.hasOutput ? files : []).map((file) => session.buildOracle(file, "oracle", callingOf(problem.io))),
    );
    const engines = builds.map((built) => this.#engine(built, caller));
    return new Oracles(engines, lastIsReference, problem.limits.timeMs, mayRefuse);
  }

  #engine(built: Built, caller?: Caller): Engine {
    return engineFor(
      this.session,
      trustedRunnable(built, this.problem, caller),
      this.warm && { ...this.warm, isTrusted: true },
    );
  }
}
