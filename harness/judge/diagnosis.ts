import type { LimitName } from "../exec/types.js";
import type { GuardProof } from "./guards.js";

export interface Diagnosis {
  runner: "launcher" | "portable";
  /** Why the launcher is not in use. */
  fallbackReason?: string;
  enforced: LimitName[];
  /** `obstacle` says why there is no sandbox. */
  sandbox: { landlockVersion: number; obstacle?: string; guards: GuardProof[] };
  jobs: number;
  cacheFolder: string;
  languages: { id: string; name: string; available: boolean; detail: string }[];
}
