// Lines whose first two values are vertices, as a tree or a graph.

import { remember } from "../../../support/collections.js";
import { Components } from "../../graph-rules.js";
import { codeOf, plus, variable } from "../statement/formula.js";
import type { Context, Visible, WrittenField } from "./context.js";
import type { Block } from "./layout.js";

const TREE = /\btrees?\b|트리|木/i;
const GRAPH = /\b(graph|edges?|roads?)\b|간선|그래프|도로|グラフ|辺|道路/i;
const DIRECTED = /(?<!un)directed|one-way|(?<![무양] ?)방향 ?(그래프|간선)|단방향|有向/i;
const SIMPLE =
  /\bsimple,? (\w+,? ){0,3}(graph|DAG)|graph is simple|(no|not \w+|without) (self-?)?loops (and|n?or) multi|単純|같은 간선은 한 번만/i;
const NOT_SIMPLE =
  /(not be|not necessarily|n't necessarily) simple|(may|can) (contain|have|be) .{0,20}(loops|multi)|単純とは限/i;
const CONNECTED = /(?<!not (necessarily |be )?)\bconnected\b(?! (comp|by|to|with))|연결 그래프|連結(?!成分)/i;

type Edge = [string, string];

/** The number of groups that these edges leave the vertices in, and whether one of them closes a cycle. */
function join(edges: Edge[], vertices: number): { groups: number; hasCycle: boolean } {
  const numbers = new Map<string, number>();
  const numberOf = (vertex: string): number => remember(numbers, vertex, () => numbers.size);
  const components = new Components(2 * edges.length);
  const joined = edges.filter(([a, b]) => components.join(numberOf(a), numberOf(b))).length;
  return { groups: vertices - joined, hasCycle: joined < edges.length };
}

/** `fields` are those of the block's items. Undefined if it is no graph, or one that the format's own cannot describe. */
export function writeGraph(
  name: string,
  block: Block & { kind: "lines" },
  fields: WrittenField[],
  visible: Visible,
  context: Context,
): string | undefined {
  const { constraints } = context;
  const [from, to, weight, more] = fields;
  const index = from?.known?.index;
  const { count, items } = block;
  if (
    !index ||
    !count ||
    more ||
    from.code !== to?.code ||
    items.some(({ kind }) => kind !== "value") ||
    weight?.uses.some((used) => !visible.has(used))
  )
    return undefined;
  const ends = context.lists(items[1]!);
  const graphs = context.lists(items[0]!).map((list, at) => ({
    edges: list.map(({ token }, position): Edge => [token, ends[at]![position]!.token]),
    vertices: Number(list[0]!.scope[index.of]),
  }));
  const text = constraints.statement?.text;
  const says = (words: RegExp): boolean => {
    const isSaid = words.test(text ?? "");
    for (const sentence of isSaid ? constraints.say(words) : []) sentence.isUsed ||= sentence.links.length === 0;
    return isSaid;
  };
  const options = [
    weight && `weight: ${weight.uses.length > 0 ? `({ ${weight.uses.join(", ")} }) => ` : ""}${weight.code}`,
    index.base === 0 && "base: 0",
  ];
  const call = (method: string, counts: string[]): string => {
    const given = options.filter(Boolean).join(", ");
    return `.${method}(${[name, ...counts].map((word) => `"${word}"`).join(", ")}${given && `, { ${given} }`})`;
  };
  const differ = constraints.relations.filter(
    ({ relation, left }) => relation === "≠" && left.kind === "variable" && left.name === items[0]!.name,
  );
  const areTrees = graphs.every(({ edges, vertices }) => !join(edges, vertices).hasCycle);
  if (codeOf(count) === codeOf(plus(variable(index.of), -1n)) && areTrees) {
    for (const { link } of differ) link.isUsed = true;
    if (!says(TREE)) context.guesses.push("the edges make a tree");
    return call("tree", [index.of]);
  }
  const areRanges = graphs.every(({ edges }) => edges.every(([a, b]) => Number(a) <= Number(b)));
  if (
    count.kind !== "variable" ||
    count.name === index.of ||
    count.name === "Q" ||
    (text === undefined ? areRanges : !GRAPH.test(text))
  )
    return undefined;
  const isDirected = DIRECTED.test(text ?? "");
  const keyOf = (edge: Edge): string => (isDirected ? edge : edge.toSorted()).join();
  const looksSimple = graphs.every(
    ({ edges }) => edges.every(([a, b]) => a !== b) && new Set(edges.map(keyOf)).size === edges.length,
  );
  const pairsDiffer = constraints.say(/[)}\]]\s*≠|rbrace\s*≠/);
  const isStated = looksSimple && (pairsDiffer.length > 0 || (says(SIMPLE) && !NOT_SIMPLE.test(text!)));
  const isSimple = isStated || (looksSimple && context.staysNearSamples);
  // Only lines of their own can hold that the two ends differ.
  if (!isSimple && differ.length > 0) return undefined;
  if (isSimple) for (const it of [...differ.map(({ link }) => link), ...pairsDiffer]) it.isUsed = true;
  const isConnected =
    graphs.every(({ edges, vertices }) => join(edges, vertices).groups === 1) &&
    constraints.say(CONNECTED).length > 0 &&
    says(CONNECTED);
  if (!isStated)
    context.guesses.push(`the edges make a graph, ${isSimple ? "with no" : "which may have"} loops and repeated edges`);
  options.push(isDirected && "directed: true", !isSimple && "simple: false", isConnected && "connected: true");
  return call("graph", [index.of, count.name]);
}
