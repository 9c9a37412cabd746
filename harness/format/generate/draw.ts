import { fitInto } from "../design/ranges.js";
import { arrangeEdges, layLinks } from "../design/shaped-graph.js";
import { shapeOf } from "../design/shaped-values.js";
import { edgeRange } from "../graph-rules.js";
import {
  amountOf,
  type Edge,
  type GraphNode,
  type IntNode,
  innerScope,
  type ListNode,
  type Node,
  notAField,
  resolve,
  type Scope,
  type StructNode,
} from "../model.js";
import { nearestPrime } from "../rules/primes.js";
import { copyContext, DeadEnd, type DrawContext, loosened } from "./context.js";
import { drawEdges } from "./graphs.js";
import { withinJointBounds } from "./joint-bounds.js";
import { drawList } from "./lists.js";
import { drawChoice, drawScalar, narrowed } from "./scalars.js";
import { drawLength, drawSize } from "./sizes.js";
import { noteField } from "./survey.js";
import { drawWord } from "./words.js";

const TRIES_FOR_ONE_TEST = 100;
const MOST_WORK = 40_000_000;

/** One attempt at a struct. Throws DeadEnd. */
export function drawStruct(node: StructNode, outer: Scope, context: DrawContext, value: Scope = {}): Scope {
  const scope = innerScope(outer);
  for (const { parts, endsLine } of node.steps) {
    context.latest.number = undefined;
    for (const part of parts) {
      const fields = resolve(part, scope);
      for (const name in fields) {
        const field = fields[name]!;
        if (context.enclosing) context.survey.names.add(name);
        const drawn =
          field.kind === "int"
            ? drawInt(field, name, node, scope, context, endsLine)
            : drawNode(field, name, scope, context);
        value[name] = scope[name] = drawn;
        if (typeof drawn === "number" || typeof drawn === "bigint") context.latest.number = drawn;
      }
    }
  }
  if (!context.enclosing && node.conditions.length > 0) meetConditions(node, scope, value, context);
  return value;
}

function drawInt(
  given: IntNode,
  name: string,
  struct: StructNode,
  scope: Scope,
  context: DrawContext,
  isOnOwnLine: boolean,
): unknown {
  const field = struct.bounds || context.joint ? withinJointBounds(given, name, struct, scope, context) : given;
  if (context.enclosing) noteField(field, name, scope, context);
  if (!context.survey.sizes.has(name) && !context.enclosing)
    return drawScalar(field, name, scope, context, isOnOwnLine ? context.floor : 0);
  const count = drawCount(field, name, struct, scope, context);
  return field.prime ? nearestPrime(count, field.min, field.max) : count;
}

const UNMET = { remedy: "Check that it can hold, or give require() a function that constructs it" };

/** Lets each condition's constructor mend the value. Throws DeadEnd if one still does not hold. */
function meetConditions(
  { conditions }: StructNode,
  scope: Scope,
  value: Scope,
  { random, survey, reached }: DrawContext,
): void {
  for (const { name: condition, holds, construct } of conditions) {
    if (!construct || holds(scope)) continue;
    const changed = construct(scope, random);
    for (const name in value) {
      const [old, made] = [scope[name], changed?.[name] ?? scope[name]];
      const isSize = survey.sizes.has(name) || survey.sizes.has(`${name}[]`);
      if (isSize && amountOf(made) < amountOf(old)) {
        reached.short = true;
        reached.why = `the constructor of the condition "${condition}" cut ${name} from ${amountOf(old)} to ${amountOf(made)}`;
      }
      value[name] = scope[name] = made;
    }
  }
  for (const { name, holds } of conditions)
    if (!holds(scope)) throw new DeadEnd(`the condition "${name}" was never met`, UNMET);
}

function drawCount(field: IntNode, name: string, struct: StructNode, scope: Scope, context: DrawContext): number {
  let [min, max] = narrowed(field.min, field.max, name, context);
  const graph = context.survey.hasGraph || context.enclosing ? graphCountedBy(name, struct) : undefined;
  const vertices = graph && scope[graph.vertices];
  if (graph && typeof vertices === "number") {
    const [fewest, most] = edgeRange(graph, vertices);
    const complete = Math.floor((1 + Math.sqrt(1 + 8 * Math.min(max, context.room))) / 2);
    if (context.shape === "dense" && vertices > complete + 1 && !context.caps.has(graph.vertices)) {
      throw new DeadEnd(`${name} is too small for a dense graph`, { cap: [graph.vertices, complete + 1] });
    }
    if (fewest > max || most < min) {
      throw new DeadEnd(
        `no ${name} from ${min} to ${max} suits a graph of ${vertices} vertices`,
        fewest > max ? { cap: [graph.vertices, max + 1] } : {},
      );
    }
    [min, max] = [Math.max(min, fewest), Math.min(max, most)];
    // Tiny graphs need more edges than vertices to have cycles.
    return drawSize(name, min, max, "length", Object.assign(copyContext(context), { room: 2 * context.room }));
  }
  const role = context.survey.sizes.get(name);
  // While surveying, any int may turn out to be a count.
  return role || !context.enclosing
    ? drawSize(name, min, max, role ?? "length", context)
    : context.random.int(Math.max(min, Math.min(max, 0)), Math.min(max, Math.max(min, 0) + context.room));
}

function graphCountedBy(name: string, { steps }: StructNode): GraphNode | undefined {
  const nodes = steps.flatMap(({ parts }) =>
    parts.flatMap((part) => (typeof part === "function" ? [] : Object.values(part))),
  );
  return nodes.find((node): node is GraphNode => node.kind === "graph" && node.edges === name);
}

/** One test among many is tried again by itself, as starting the whole input over would rarely succeed. */
function drawInnerStruct(node: StructNode, scope: Scope, outer: DrawContext, start?: Scope): Scope {
  let context = outer;
  for (let attempt = 0; ; attempt++) {
    try {
      return drawStruct(node, scope, loosened(context, attempt), start && { ...start });
    } catch (error) {
      if (!(error instanceof DeadEnd) || attempt >= TRIES_FOR_ONE_TEST || context.work.done > MOST_WORK) throw error;
      context.work.done += 10;
      context = advised(context, error, attempt);
    }
  }
}

/** Follows what a dead end suggests: more values to choose from at first, and fewer elements if that did not help. */
export function advised(context: DrawContext, { advice: { floor, cap } }: DeadEnd, attempt: number): DrawContext {
  if (floor !== undefined && (attempt < 3 || !cap)) {
    const raised = Math.max(floor, Math.min(2 * context.floor, 2 ** 40));
    return Object.assign(copyContext(context), { floor: raised, magnitude: Math.max(context.magnitude, floor) });
  }
  return cap ? Object.assign(copyContext(context), { caps: new Map(context.caps).set(...cap) }) : context;
}

function drawNode(node: Node, name: string, scope: Scope, context: DrawContext): unknown {
  if (context.enclosing) noteField(node, name, scope, context);
  switch (node.kind) {
    case "struct":
      return drawInnerStruct(node, scope, context);
    case "variants": {
      const kind = drawChoice(Object.keys(node.variants), name, context);
      return drawInnerStruct(node.variants[kind]!, scope, context, { kind });
    }
    case "list":
      return drawList(node, name, scope, context, drawNode);
    case "word":
      if (context.enclosing) context.survey.hasWords = true;
      return drawWord(node, name, drawLength(node.length, name, scope, context), context);
    case "graph":
      return drawGraph(node, name, scope, context);
    case "int":
    case "bigint":
    case "decimal":
    case "index":
    case "choice":
    case "among":
      return drawScalar(node, name, scope, context);
    default:
      throw notAField(`"${name}"`, node);
  }
}

function drawGraph(node: GraphNode, name: string, scope: Scope, context: DrawContext): Edge[] {
  if (context.enclosing) context.survey.hasGraph = true;
  if (context.enclosing && node.weight) context.survey.names.add("w");
  const [vertices, count] = [
    drawLength(node.vertices, name, scope, context),
    drawLength(node.edges, name, scope, context),
  ];
  const [min, max] = edgeRange(node, vertices);
  if (count < min || count > max) throw new DeadEnd(`${name} cannot have ${count} edges on ${vertices} vertices`);
  context.work.done += count;
  const shape = shapeOf(name, context);
  const links = shape && layLinks(node, vertices, count, shape, context.random);
  let edges = links ? links.map(([u, v]): Edge => ({ u, v })) : drawEdges(node, vertices, count, context);
  if (node.weight) {
    const list: ListNode = { kind: "list", count, element: node.weight, layout: "row", rules: {} };
    const weights = drawList(list, "w", scope, context, drawNode);
    const weight = resolve(node.weight, scope);
    const takesLayout =
      (weight.kind === "int" || weight.kind === "bigint") && !weight.prime && !context.design?.shapes.w;
    edges = edges.map(({ u, v }, at) => {
      const wanted = links?.[at]?.[2];
      if (!takesLayout || wanted === undefined) return { u, v, w: weights[at] };
      return { u, v, w: fitInto(Math.max(0, Number(weight.min)), wanted, weight.min, weight.max) };
    });
  }
  return shape ? arrangeEdges(node, vertices, edges, shape, context.random) : edges;
}
