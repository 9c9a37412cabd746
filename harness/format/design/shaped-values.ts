// Numbers, choices and words in a shape.

import type { DrawContext } from "../generate/context.js";
import { balance } from "../rules/brackets.js";
import { collidingPair } from "./collisions.js";
import type { Place, Shape } from "./design.js";
import { GRID_PATTERNS } from "./grid-patterns.js";
import { PATTERNS, thueMorse } from "./patterns.js";
import { fitInto, numberFor } from "./ranges.js";
import { RELATIONS } from "./relations.js";

type Numeric = number | bigint;

/** The size that a lone number is scaled to when the input has no limit but the format's. */
const LARGEST_ROOM = 1_000_000;

/** The field's shape, unless it has none or failed attempts have loosened the style. */
export function shapeOf(name: string, { design, noise, random }: DrawContext): Shape | undefined {
  const shape = design?.shapes[name];
  return shape && !(noise > 0 && random.chance(noise)) ? shape : undefined;
}

/** A list's second half may have a shape of its own, which starts afresh. */
function phaseOf(shape: Shape, place: Place): [Shape, Place] {
  if (!shape.later) return [shape, place];
  const half = Math.ceil(place.count / 2);
  const { at, count, isTest, outer } = place;
  return at < half
    ? [shape, { at, count: half, isTest, outer }]
    : [shape.later, { at: at - half, count: count - half, isTest, outer }];
}

function rankAt(shape: Shape, { at, count, outer }: Place, { random }: DrawContext): { rank: number; top: number } {
  const { pattern, tweak, inverse } = shape;
  const [linear, grid] = [PATTERNS[pattern], GRID_PATTERNS[pattern]];
  const cell = grid && { y: outer?.at ?? 0, x: at, height: outer?.count ?? 1, width: count };
  const top = cell ? grid.top(cell) : linear!.top(count, tweak);
  const rank = cell ? grid.rank(cell, tweak, random) : linear!.rank(at, count, tweak, random);
  return { rank: inverse ? top - rank : rank, top };
}

function related<T>(
  { relation, tweak }: Shape,
  source: ArrayLike<T> | undefined,
  { at, count }: Place,
  { random }: DrawContext,
): T | undefined {
  const from =
    relation && source?.length ? RELATIONS[relation]!.from(at, count, source.length, tweak, random) : undefined;
  return from === undefined ? undefined : source![from % source!.length];
}

/** A field that is in no list counts as one element of a list of the input's size. */
function placeOf({ place, room }: DrawContext, { pattern }: Shape): Place {
  if (place && !(place.isTest && pattern === "equal")) return place;
  return { at: 0, count: Math.max(1, Math.min(room, LARGEST_ROOM)), isTest: false, outer: undefined };
}

/** A whole number from `min` to `max`, of their type. */
export function shapedNumber<T extends Numeric>(whole: Shape, min: T, max: T, context: DrawContext): T {
  const [shape, place] = phaseOf(whole, placeOf(context, whole));
  const copied = related(shape, context.latest.list, place, context);
  if (copied !== undefined) return fitInto(copied, 0, min, max) as T;
  const { rank, top } = rankAt(shape, place, context);
  return numberFor(shape, { rank, top, min, max }, context.latest) as T;
}

export function shapedChoice<T>(shape: Shape, options: readonly T[], context: DrawContext): T {
  return options[shapedNumber(shape, 0, options.length - 1, context)]!;
}

/** Whole blocks of a colliding pair. Which of the two comes where depends on the word, so different words collide. */
function collidingRanks(
  { hashes = [], inverse, tweak }: Shape,
  length: number,
  wordAt: number,
): (at: number) => number {
  const pair = collidingPair(hashes);
  const block = pair[0]!.length;
  return (at) => {
    const nth = Math.floor(at / block);
    const side = (nth + 1) * block > length ? 0 : thueMorse(nth) ^ Number(Boolean(inverse)) ^ ((wordAt >> nth) & 1);
    // Most programs give the first letter the highest power.
    return pair[side]![tweak < 0.5 ? block - 1 - (at % block) : at % block]!;
  };
}

/** The letters as each opening bracket and then its closing one, if that is all that they are. */
export function bracketPairsIn(letters: string[]): string[] | undefined {
  const pairs = ["()", "[]", "{}", "<>"].filter(([open, close]) => letters.includes(open!) && letters.includes(close!));
  return 2 * pairs.length === letters.length ? [...pairs.join("")] : undefined;
}

export function shapedWord(shape: Shape, letters: string[], length: number, context: DrawContext): string[] {
  const pairs = shape.closing && bracketPairsIn(letters);
  if (!pairs) return patternedWord(shape, letters, length, context);
  const openers = pairs.filter((_, at) => at % 2 === 0);
  const opened = shape.closing === "nested" && patternedWord(shape, openers, length, context);
  const drawn = opened || patternedWord(shape, pairs, length, context);
  // An odd length cannot balance, so its last letter is left over.
  return [...balance(drawn.slice(0, length - (length % 2)).join(""), pairs), ...drawn.slice(length - (length % 2))];
}

function patternedWord(shape: Shape, letters: string[], length: number, context: DrawContext): string[] {
  const place: Place = { at: 0, count: length, isTest: false, outer: context.place };
  const colliding = shape.pattern === "collision" && collidingRanks(shape, length, context.place?.at ?? 0);
  const known = shape.relation && new Set(letters);
  return Array.from({ length }, (_, at) => {
    place.at = at;
    const copied = known && related(shape, context.latest.word, place, context);
    if (copied && known.has(copied)) return copied;
    const { rank, top } = colliding ? { rank: colliding(at), top: 1 } : rankAt(shape, place, context);
    const own = numberFor(shape, { rank, top, min: 0, max: letters.length - 1 }, {}) as number;
    // A change must be one.
    return letters[known && letters[own] === context.latest.word?.[at] ? (own + 1) % letters.length : own]!;
  });
}
