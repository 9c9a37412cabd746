// What an instrumented script counts with (see build/script/instrument.ts), and what is made of its counts.

import { types } from "node:util";
import { FEATURE_LEVELS, type ProbeRequest, type Trace } from "../protocol.js";
import { current } from "./round.js";

/** A built-in goes over several elements in the time of one turn of a loop. */
const STEPS_PER_ELEMENT = 0.25;
/** A write is a system call. */
const STEPS_PER_WRITE = 500;
const LONGEST_COMPARED_WORD = 64;
const NEVER = 2 ** 31 - 1;

type Searchable = { length: number } & Record<string, (...args: unknown[]) => unknown>;

const isSequence = (value: unknown): value is Searchable =>
  typeof value === "string" || Array.isArray(value) || types.isTypedArray(value);

/** 1, 2 and 3 times are told apart, and after that only each doubling. */
const levelOfCount = (count: number): number => (count < 4 ? Math.ceil(count) : Math.min(8, 33 - Math.clz32(count)));
/** Nearer is lower. Fractions have levels too. */
const levelOfGap = (gap: number): number => Math.max(0, Math.min(FEATURE_LEVELS - 1, Math.ceil(Math.log2(gap)) + 40));

function differingLetters(a: string, b: string): number {
  let count = Math.abs(a.length - b.length);
  for (let at = Math.min(a.length, b.length, LONGEST_COMPARED_WORD); at-- > 0; ) count += Number(a[at] !== b[at]);
  return count;
}

export class Probe {
  readonly counts: Float64Array;
  /** The second operand of the latest comparison. */
  right: unknown;
  /** For each comparison, from below and from above: the nearest miss, and its two operands. */
  readonly #misses: Float64Array;
  /** For each feature, the lowest round that this process has seen it in. */
  #firstRounds = new Int32Array(0);
  #search: number | undefined;
  #allowed = 0;
  #cpuAtStart: NodeJS.CpuUsage | undefined;

  constructor(readonly size: number) {
    this.counts = new Float64Array(size);
    this.#misses = new Float64Array(6 * size);
  }

  start(request: ProbeRequest): void {
    this.#allowed = "mostSteps" in request ? request.mostSteps : 2 ** 52;
    this.counts.fill(0)[0] = this.#allowed;
    this.#misses.fill(0);
    if ("mostSteps" in request) this.#cpuAtStart = process.cpuUsage();
  }

  stop(): never {
    return current.round!.unwind();
  }

  note(counter: number, left: unknown, right: unknown): unknown {
    this.right = right;
    if (left === right) this.counts[counter]!++;
    else if (typeof left === "number" && typeof right === "number") this.#miss(counter, left - right, left, right);
    else if (typeof left === "bigint" && typeof right === "bigint")
      this.#miss(counter, Number(left - right), Number(left), Number(right));
    else if (typeof left === "string" && typeof right === "string")
      this.#miss(counter, differingLetters(left, right), Number.NaN, Number.NaN);
    return left;
  }

  /** Charges for every element of a value. */
  whole<T>(counter: number, value: T): T {
    if (isSequence(value)) this.#charge(counter, value.length);
    else if (types.isMap(value) || types.isSet(value)) this.#charge(counter, 8 * value.size);
    return value;
  }

  /** A stand-in for a list or a text that is about to be searched, which charges for as far as the search went. */
  searched(counter: number, value: unknown): unknown {
    if (!isSequence(value)) return value;
    const search =
      (name: string) =>
      (...args: unknown[]): unknown => {
        const result = value[name]!(...args);
        this.#charge(counter, lengthSearched(name, value, args, result));
        return result;
      };
    return new Proxy({}, { get: (_, name: string) => search(name) });
  }

  /** Undefined for a round of a guided search that did nothing new. */
  finish(request: ProbeRequest, writes: number): Trace | undefined {
    const left = this.counts[0]!;
    const steps = Math.round(this.#allowed - left + STEPS_PER_WRITE * writes);
    if ("mostSteps" in request) {
      const cpuMs = process.cpuUsage(this.#cpuAtStart).user / 1000;
      return { steps, counts: Array.from(this.counts, Math.round), cpuMs, unfinished: left < 0 };
    }
    const features = this.#newFeatures(request);
    return features.length > 0 ? { steps, features } : undefined;
  }

  #miss(counter: number, difference: number, left: number, right: number): void {
    const [misses, at, gap] = [this.#misses, 6 * counter + (difference > 0 ? 3 : 0), Math.abs(difference)];
    if (!(gap < (misses[at] || Number.POSITIVE_INFINITY))) return;
    misses[at] = gap;
    misses[at + 1] = left;
    misses[at + 2] = right;
  }

  #charge(counter: number, elements: number): void {
    this.counts[counter]! += 1 + elements * STEPS_PER_ELEMENT;
    this.counts[0]! -= 1 + elements * STEPS_PER_ELEMENT;
    if (this.counts[0]! < 0) this.stop();
  }

  /** Whichever process ran it, the lowest round that has a feature reports it. So a seed repeats with any --jobs. */
  #newFeatures({ round, search }: { round: number; search: number }): NonNullable<Trace["features"]> {
    if (search !== this.#search) this.#firstRounds = new Int32Array(3 * this.size * FEATURE_LEVELS).fill(NEVER);
    this.#search = search;
    const [firstRounds, misses, features] = [this.#firstRounds, this.#misses, [] as NonNullable<Trace["features"]>];
    for (let counter = 1; counter < this.size; counter++) {
      for (let side = 0; side < 3; side++) {
        const at = 6 * counter + 3 * (side - 1);
        const amount = side === 0 ? this.counts[counter]! : misses[at]!;
        if (amount === 0) continue;
        const level = side === 0 ? levelOfCount(amount) : levelOfGap(amount);
        const key = (3 * counter + side) * FEATURE_LEVELS + level;
        if (firstRounds[key]! < round) continue;
        firstRounds[key] = round;
        const hasOperands = side > 0 && Number.isFinite(misses[at + 1]! + misses[at + 2]!);
        features.push({ counter, side, level, operands: hasOperands ? [misses[at + 1]!, misses[at + 2]!] : undefined });
      }
    }
    return features;
  }
}

function lengthSearched(name: string, value: Searchable, [sought, from]: unknown[], result: unknown): number {
  const width = typeof value === "string" && typeof sought === "string" ? sought.length : 1;
  if (name.endsWith("With")) return width;
  const at = name === "includes" ? (result ? Number(value.indexOf!(sought)) : -1) : Number(result);
  if (name === "lastIndexOf") return value.length - at;
  return Math.max(0, (at >= 0 ? at + width : value.length) - (typeof from === "number" && from > 0 ? from : 0));
}
