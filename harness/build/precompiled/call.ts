// A compilation with the header, and whether its outcome stands for that of one without.

import type { RunLimits } from "../../exec/types.js";
import { MIB } from "../../support/text.js";
import type { CompilerCall, CompilerFailure } from "../compiler.js";

/** More than a header saves. It is held back from the limits, so that no source fits them thanks to the header. */
const SAVED_MS = 10_000;
const SAVED_BYTES = 512 * MIB;

/** gcc's words for trouble with a header or with memory. */
const TROUBLE = /precompiled|\bPCH\b|internal compiler error|fatal error|out of memory|memory exhausted/;
/** With a header, gcc forgets where it was included and where macros were defined, and may suggest another name. */
const WORDED_OTHERWISE = /included from|macro|redefined|did you mean/;

export function hasRoomForHeader({ cpuMs, wallMs, memoryBytes }: RunLimits): boolean {
  return Math.min(cpuMs, wallMs) >= 2 * SAVED_MS && memoryBytes >= 2 * SAVED_BYTES;
}

/** A confined compiler may read the header's folder, and no more than that. */
export function callWithHeader(call: CompilerCall, folder: string): CompilerCall {
  const { command, limits, confined } = call;
  return {
    ...call,
    command: [...command, "-isystem", folder],
    limits: {
      ...limits,
      cpuMs: limits.cpuMs - SAVED_MS,
      wallMs: limits.wallMs - SAVED_MS,
      memoryBytes: limits.memoryBytes - SAVED_BYTES,
    },
    confined: confined && { ...confined, reads: [...confined.reads, folder] },
  };
}

/** Only an ordinary error in the source's own lines is known to read the same without the header. */
export function mayBeDueToHeader({ message, transient }: CompilerFailure, folder: string): boolean {
  if (transient || !message.includes(": error: ")) return true;
  return message.includes(folder) || TROUBLE.test(message) || WORDED_OTHERWISE.test(message);
}
