// Ranks programs by the fingerprints that they share. Only each one's nearest are kept, and never every pair.

import { remember } from "../../support/collections.js";

const NEAREST = 3;
const LEAST_SIMILARITY = 0.3;
/** Fewer shared fingerprints than this are a line or two, which anyone might write. */
const LEAST_SHARED = 5;
/** Code is common once more than half the class has it, and more than this many. */
const FEW_STUDENTS = 4;

export interface RankedPair {
  /** Places in the list of programs. */
  a: number;
  b: number;
  similarity: number;
}

/** The fingerprints that say nothing of copying: those that were `given`, and those that most of the class has. */
export function discounted(programs: number[][], given: number[]): Set<number> {
  const holders = new Map<number, number>();
  for (const hashes of programs) for (const hash of new Set(hashes)) holders.set(hash, (holders.get(hash) ?? 0) + 1);
  const most = Math.max(FEW_STUDENTS, programs.length / 2);
  return new Set([...given, ...[...holders].flatMap(([hash, count]) => (count > most ? hash : []))]);
}

/** As in Dolos, the similarity of two programs is the share of their fingerprints that the other has too. */
export function rankPairs(all: number[][], ignored: Set<number>): RankedPair[] {
  const programs = all.map((hashes) => {
    const counts = new Map<number, number>();
    for (const hash of hashes) if (!ignored.has(hash)) counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return { counts, total: hashes.filter((hash) => !ignored.has(hash)).length };
  });
  // Each holder of a hash is two numbers, its place and its count, as the loop over these takes most of the time.
  const holders = new Map<number, number[]>();
  for (const [at, { counts }] of programs.entries())
    for (const [hash, count] of counts) remember(holders, hash, () => []).push(at, count);

  const pairs = new Map<number, RankedPair>();
  const [covered, shared] = [new Uint32Array(all.length), new Uint32Array(all.length)];
  for (const [own, { counts, total }] of programs.entries()) {
    covered.fill(0);
    shared.fill(0);
    for (const [hash, count] of counts) {
      const list = holders.get(hash)!;
      for (let at = 0; at < list.length; at += 2) {
        covered[list[at]!]! += count + list[at + 1]!;
        shared[list[at]!]!++;
      }
    }
    const near: RankedPair[] = [];
    for (let other = 0; other < all.length; other++) {
      const similarity = covered[other]! / (total + programs[other]!.total);
      const least = near[NEAREST - 1]?.similarity ?? 0;
      if (other === own || shared[other]! < LEAST_SHARED || similarity < LEAST_SIMILARITY || similarity <= least)
        continue;
      near.push({ a: Math.min(own, other), b: Math.max(own, other), similarity });
      near.sort((x, y) => y.similarity - x.similarity).splice(NEAREST);
    }
    for (const pair of near) pairs.set(pair.a * all.length + pair.b, pair);
  }
  return [...pairs.values()].sort((x, y) => y.similarity - x.similarity || x.a - y.a || x.b - y.b);
}
