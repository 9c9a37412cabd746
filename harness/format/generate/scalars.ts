import { shapedChoice, shapedNumber, shapeOf } from "../design/shaped-values.js";
import { type BigIntNode, type IndexNode, indexRange, type ScalarNode, type Scope } from "../model.js";
import type { Random } from "../random.js";
import { nearestPrime } from "../rules/primes.js";
import { drawAmong } from "./among.js";
import { copyContext, DeadEnd, type DrawContext, NO_BOUNDS } from "./context.js";

/** Where types overflow and digits are added. */
const BOUNDARY_VALUES = [1, 2, 10, 100, 128, 256, 1000, 32_768, 65_536, 1e6, 1e9, 2 ** 31, 2 ** 32, 1e12, 1e15];
const POWERS_OF_TWO = Array.from({ length: 56 }, (_, bits) => Number(1n << BigInt(bits)));
const BIG_BOUNDARY_VALUES = [1n, 10n, 2n ** 31n, 2n ** 32n, 2n ** 53n, 10n ** 18n, 2n ** 63n, 2n ** 64n];

/** A field's bounds within the plan's. */
export function narrowed(
  min: number,
  max: number,
  name: string,
  context: DrawContext,
  scale = 1,
): [min: number, max: number] {
  const bound = context.bounds[name];
  const low = bound ? Math.max(min, Math.round(Number(bound[0]) * scale)) : min;
  const high = bound ? Math.min(max, Math.round(Number(bound[1]) * scale)) : max;
  if (low > high)
    throw new DeadEnd(`${name} has no possible value, as it must be from ${low / scale} to ${high / scale}`, {
      floor: low + 1,
    });
  return [low, high];
}

/** The part of a range within `magnitude` of its value nearest 0. */
export function nearZero(min: number, max: number, magnitude: number): [min: number, max: number] {
  const origin = Math.min(max, Math.max(min, 0));
  const reach = Math.floor(magnitude);
  return [Math.max(min, origin - reach), Math.min(max, origin + reach)];
}

function drawEdge(random: Random, min: number, max: number): number {
  let value = random.chance(0.5) ? min + Number(random.chance(0.3)) : max - Number(random.chance(0.3));
  if (random.chance(0.3)) {
    const boundary = (random.pick(BOUNDARY_VALUES) - random.int(0, 1)) * (min < 0 && random.chance(0.5) ? -1 : 1);
    if (boundary >= min && boundary <= max) value = boundary;
  }
  return Math.min(max, Math.max(min, value));
}

/** Small and large values are about as likely. */
function drawAnyLength(random: Random, min: number, max: number): number {
  let bits = 1;
  while (POWERS_OF_TWO[bits]! < max - min) bits++;
  const [low, high] = nearZero(min, max, POWERS_OF_TWO[random.int(1, bits)]!);
  return random.int(low, high);
}

function drawInteger(lowest: number, highest: number, name: string, context: DrawContext): number {
  const shape = shapeOf(name, context);
  if (shape) return shapedNumber(shape, lowest, highest, context);
  const { random, magnitude } = context;
  let [min, max] = [lowest, highest];
  if (magnitude < max - min) [min, max] = nearZero(min, max, magnitude);
  switch (context.noise > 0 && random.chance(context.noise) ? "mixed" : context.values) {
    case "min":
      return min;
    case "max":
      return max;
    case "edges":
      return drawEdge(random, min, max);
    case "mixed":
      if (random.chance(0.25)) return drawEdge(random, min, max);
      return random.chance(0.6) ? drawAnyLength(random, min, max) : random.int(min, max);
    default:
      return random.int(min, max);
  }
}

function drawBigInt(node: BigIntNode, name: string, context: DrawContext): bigint {
  const { random, magnitude } = context;
  const bound = context.bounds[name];
  const min = bound && bound[0] > node.min ? BigInt(bound[0]) : node.min;
  const max = bound && bound[1] < node.max ? BigInt(bound[1]) : node.max;
  if (min > max) throw new DeadEnd(`${name} has no possible value, as it must be from ${min} to ${max}`);
  const shape = shapeOf(name, context);
  if (shape) return shapedNumber(shape, min, max, context);
  const clamp = (value: bigint): bigint => (value < min ? min : value > max ? max : value);
  const within = (reach: bigint): [bigint, bigint] => [clamp(clamp(0n) - reach), clamp(clamp(0n) + reach)];
  const [low, high] = Number.isFinite(magnitude) ? within(BigInt(Math.floor(magnitude))) : [min, max];
  const values = context.noise > 0 && random.chance(context.noise) ? "mixed" : context.values;
  if (values === "min" || values === "max") return values === "min" ? low : high;
  if (values === "edges" || (values === "mixed" && random.chance(0.25))) {
    return clamp(random.pick([low, high, random.pick(BIG_BOUNDARY_VALUES)]) + BigInt(random.int(-1, 1)));
  }
  if (values !== "mixed") return random.bigint(low, high);
  return random.bigint(...within(1n << BigInt(random.int(1, (high - low).toString(2).length))));
}

export function drawsNegative({ sign, noise, random, survey, enclosing }: DrawContext): boolean {
  if (enclosing) survey.hasSigns = true;
  return sign === "random" || noise > 0 ? random.chance(0.5) : sign === "negative";
}

/** `floor` raises a value that others may depend on. */
export function drawScalar(node: ScalarNode, name: string, scope: Scope, context: DrawContext, floor = 0): unknown {
  switch (node.kind) {
    case "int": {
      let { min, max } = node;
      if (min > max || (context.bounds !== NO_BOUNDS && context.bounds[name]))
        [min, max] = narrowed(min, max, name, context);
      if (context.caps.size > 0) max = Math.max(min, Math.min(max, context.caps.get(name) ?? max));
      const drawn = drawInteger(floor > 0 ? Math.min(max, Math.max(min, floor)) : min, max, name, context);
      const value = node.prime ? nearestPrime(drawn, min, max) : drawn;
      return node.signed && drawsNegative(context) ? 0 - value : value;
    }
    case "bigint": {
      const drawn = drawBigInt(node, name, context);
      const value = node.prime ? nearestPrime(drawn, node.min, node.max) : drawn;
      return node.signed && drawsNegative(context) ? -value : value;
    }
    case "decimal": {
      const scale = Number(`1e${node.places}`);
      const [min, max] = narrowed(...decimalRange(node.min, node.max, scale), name, context, scale);
      return (
        drawInteger(min, max, name, Object.assign(copyContext(context), { magnitude: context.magnitude * scale })) /
        scale
      );
    }
    case "index":
      return drawIndex(node, name, scope, context);
    case "choice":
      return drawChoice(node.options, name, context);
    case "among":
      return drawAmong(node, context.random);
  }
}

export function drawChoice<T>(options: readonly T[], name: string, context: DrawContext): T {
  const shape = shapeOf(name, context);
  return shape ? shapedChoice(shape, options, context) : context.random.pick(options);
}

/** The styles `min` and `max` make ranges wide, and make a list of parents a star or a path. Other positions are random. */
function drawIndex(node: IndexNode, name: string, scope: Scope, context: DrawContext): number {
  const [min, max] = narrowed(...indexRange(node, scope), name, context);
  const shape = shapeOf(name, context);
  if (shape) return shapedNumber(shape, min, max, context);
  const { random, values } = context;
  const extreme = values === "min" || values === "max";
  if (extreme && node.to !== undefined && context.noise === 0) return values === "min" ? min : max;
  if (values === "edges" || (values === "mixed" && random.chance(0.3))) return drawEdge(random, min, max);
  if (extreme && random.chance(0.5)) return node.from === undefined ? min : max;
  return random.int(min, max);
}

/** A decimal's bounds, in units of its last place. */
export function decimalRange(min: number, max: number, scale: number): [min: number, max: number] {
  const [low, high] = [Math.round(min * scale) + 0, Math.round(max * scale) + 0];
  return [low / scale < min ? low + 1 : low, high / scale > max ? high - 1 : high];
}
