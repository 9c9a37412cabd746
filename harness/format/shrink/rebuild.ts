import { evaluate } from "../expression.js";
import type { IntNode } from "../model.js";
import {
  type CountSpec,
  compareValues,
  countedFields,
  countOf,
  type Edge,
  elementsOf,
  type GraphNode,
  type IndexNode,
  indexRange,
  innerScope,
  isAmong,
  isOpen,
  type ListNode,
  type Node,
  resolve,
  type ScalarNode,
  type Scope,
  type StructNode,
  splitCount,
} from "../model.js";
import { balance } from "../rules/brackets.js";
import { nearestPrime } from "../rules/primes.js";
import { type Cut, cutFrom, cutVertices, follow, growthOf } from "./cut.js";
import { type Changes, clamp, type Dimension, type Holder, letterSites, type Site, scalarSites } from "./sites.js";

export interface Edit {
  cut?: Cut;
  changes?: Changes;
}

/** Where a field in scope came from: its struct in the old value and in the new. */
type Owners = Record<string, { old: Holder; made: Scope }>;

/**
 * Copies a value with an edit applied, repairing on the way what depends on it: counts, bounds, references and order.
 * The result may still be invalid. With no edit, the same walk lists what could be edited.
 */
export class Rebuilder {
  readonly dimensions: Dimension[] = [];
  /** While it is true, all that was met is so plain that the repairs have made it valid. */
  isSurelyValid = true;
  readonly #found: { site: Site; holder: Holder; key: string | number; field: string; position: number }[] | undefined;
  #field = "";
  /** That of the element being copied, in the innermost list. */
  #position = -1;
  #known: Map<Holder, Map<string | number, Dimension>> | undefined;

  constructor(
    readonly edit: Edit,
    readonly listing?: "dimensions" | "sites",
  ) {
    this.#found = listing === "sites" ? [] : undefined;
  }

  /** Every site in the order of the input. A count is listed, but cannot be set: cuts are what lower it. */
  get sites(): (Site & { field: string; position: number })[] {
    return (this.#found ?? []).map(({ site, holder, key, field, position }) => {
      const isCount = typeof holder[key] === "number" && this.#known?.get(holder)?.has(key);
      return Object.assign(
        site,
        { field, position },
        isCount && { origin: site.value, quantity: false, set: () => {}, isCount },
      );
    });
  }

  struct(node: StructNode, old: Holder, outerScope: Scope = {}, outerOwners: Owners = {}, made: Scope = {}): Scope {
    const scope = innerScope(outerScope);
    const owners = innerScope(outerOwners);
    if (node.conditions.length > 0 || node.template) this.isSurelyValid = false;
    for (const { parts } of node.steps) {
      for (const part of parts) {
        const fields = resolve(part, scope);
        for (const name in fields) {
          made[name] = scope[name] = this.#node(fields[name]!, old, name, scope, owners);
          owners[name] = { old, made };
        }
      }
    }
    return made;
  }

  #node(node: Node, holder: Holder, key: string | number, scope: Scope, owners: Owners): unknown {
    const old = this.edit.changes?.get(holder)?.get(key) ?? holder[key];
    if (typeof key === "string") this.#field = key;
    const field = this.#field;
    const position = this.#position;
    if (node.kind !== "int" && node.kind !== "struct" && node.kind !== "list") this.isSurelyValid = false;
    switch (node.kind) {
      case "struct":
        return this.struct(node, old as Holder, scope, owners);
      case "variants": {
        const { kind } = old as { kind: string };
        return this.struct(node.variants[kind]!, old as Holder, scope, owners, { kind });
      }
      case "list":
        return this.#list(node, old as unknown[], holder, key, scope, owners);
      case "graph":
        return this.#graph(node, old as Edge[], scope, owners);
      case "word": {
        if (this.#found)
          for (const site of letterSites(node, holder, key)) this.#found.push({ site, holder, key, field, position });
        const word = this.#trim(old as string, node.length, holder, key, scope, owners);
        return node.balanced ? balance(word, node.letters) : word;
      }
      default:
        if (this.#found)
          for (const site of scalarSites(node, holder, key, scope))
            this.#found.push({ site, holder, key, field, position });
        return this.#checked(node, this.#scalar(node, old as number, holder, key, scope, owners));
    }
  }

  #checked(node: ScalarNode, value: unknown): unknown {
    const isPlain = node.kind === "int" && !node.prime && !node.signed && Number.isInteger(value);
    if (!(isPlain && (value as number) >= node.min && (value as number) <= node.max)) this.isSurelyValid = false;
    return value;
  }

  #scalar(node: ScalarNode, old: number, holder: Holder, key: string | number, scope: Scope, owners: Owners): unknown {
    if (node.kind === "choice") return node.options.includes(old) ? old : node.options[0];
    if (node.kind === "among") return isAmong(node, old) ? old : node.values.values().next().value;
    if (node.kind === "index") {
      const cut = this.#cutOf(node.of, owners);
      return clamp(cut ? follow(old - node.base, cut) + node.base : old, ...indexRange(node, scope));
    }
    const { cut } = this.edit;
    if (cut?.dimension.holder === holder && cut.dimension.key === key) return old + growthOf(cut);
    const { min, max, signed, prime } = node as IntNode;
    const isNegative = signed && old < 0;
    const size = clamp(isNegative ? -old : old, min, max);
    const fitted = prime ? nearestPrime(size, min, max) : size;
    return isNegative ? -fitted : fitted;
  }

  /** The cut, if it is in what this count counts. While listing, this is where dimensions are found. */
  #cutOf(count: string, owners: Owners, hasVertices = false): Cut | undefined {
    const [field] = splitCount(count);
    const holder = owners[field]?.old;
    return holder && this.#cutAt(holder, field, holder[field] as number, hasVertices);
  }

  /** For a count such as `M+K` or `2*N`. Any stretch of the list may be cut, and one of the fields pays for it. */
  #cutOfTerms(count: string, length: number, owners: Owners): Cut | undefined {
    const read = (field: string): number => owners[field]!.old[field] as number;
    let found: Cut | undefined;
    for (const field of countedFields(count)) {
      const width = evaluate(count, (name) => read(name) + Number(name === field)) - evaluate(count, read);
      const cut = width > 0 ? this.#cutAt(owners[field]!.old, field, Math.floor(length / width)) : undefined;
      found ??= cut && { ...cut, from: cut.from * width, to: cut.to * width };
    }
    return found;
  }

  #cutAt(holder: Holder, key: string | number, size: number, hasVertices = false): Cut | undefined {
    if (this.listing) {
      this.#known ??= new Map();
      const known = this.#known.get(holder) ?? new Map<string | number, Dimension>();
      if (!known.has(key)) this.dimensions.push({ holder, key, size, hasVertices });
      this.#known.set(holder, known.set(key, known.get(key) ?? this.dimensions.at(-1)!));
      known.get(key)!.hasVertices ||= hasVertices;
    }
    const { cut } = this.edit;
    return cut?.dimension.holder === holder && cut.dimension.key === key ? cut : undefined;
  }

  #trim<T extends string | unknown[]>(
    items: T,
    count: CountSpec,
    holder: Holder,
    key: string | number,
    scope: Scope,
    owners: Owners,
  ): T {
    let cut: Cut | undefined;
    if (isOpen(count)) cut = this.#cutAt(holder, key, items.length);
    else if (typeof count === "string")
      cut = /[*+]/.test(splitCount(count)[0])
        ? this.#cutOfTerms(count, items.length, owners)
        : this.#cutOf(count, owners);
    const kept = cut ? cutFrom(items, cut, typeof count === "string" ? splitCount(count)[1] : 0) : items;
    return isOpen(count) ? kept : (kept.slice(0, countOf(count, scope)) as T);
  }

  #list(node: ListNode, old: unknown[], holder: Holder, key: string | number, scope: Scope, owners: Owners): unknown[] {
    const { sortedBy, descending, permutationFrom, whole, distinctBy, sum } = node.rules;
    const kept = this.#trim(
      old.map((_, at) => at),
      node.count,
      holder,
      key,
      scope,
      owners,
    );
    if (
      node.state ||
      distinctBy ||
      sortedBy ||
      whole ||
      sum ||
      isOpen(node.count) ||
      kept.length !== countOf(node.count, scope)
    )
      this.isSurelyValid = false;
    if (permutationFrom !== undefined && kept.length < old.length) {
      const ranks = new Map(
        kept
          .map((at) => old[at] as number)
          .sort((a, b) => a - b)
          .map((value, rank) => [value, rank + permutationFrom]),
      );
      return kept.map((at) => ranks.get(old[at] as number));
    }
    const elementAt = elementsOf(node, scope);
    let items: unknown[] = [];
    for (const at of kept) {
      const element = elementAt(items.length, items[items.length - 1]);
      // A query goes along with the one that made it possible.
      if (node.state && element.kind === "variants" && !element.variants[(old[at] as { kind: string }).kind]) continue;
      this.#position = at;
      items.push(this.#node(element, old as unknown as Holder, at, scope, owners));
    }
    this.#position = -1;
    const counter = items.length < kept.length && typeof node.count === "string" && owners[node.count];
    if (counter) counter.made[node.count as string] = scope[node.count as string] = items.length;
    if (whole && items.length > 0) items = whole.mend(items, elementAt(0), scope);
    return sortedBy ? items.sort((a, b) => compareValues(sortedBy(a), sortedBy(b)) * (descending ? -1 : 1)) : items;
  }

  #graph(node: GraphNode, old: Edge[], scope: Scope, owners: Owners): Edge[] {
    const vertexCut = this.#cutOf(node.vertices, owners, true);
    const [edgeField, offset] = splitCount(node.edges);
    const edgeCut = offset === 0 ? this.#cutOf(node.edges, owners) : undefined;
    const vertex: IndexNode = { kind: "index", of: node.vertices, base: node.base, from: undefined, to: undefined };
    const weight = node.weight && resolve(node.weight, scope);
    const read = (field: Node, origin: number, key: string): unknown =>
      this.#node(field, old[origin] as unknown as Holder, key, scope, owners);
    const weighed = (edge: Edge, origin: number): Edge => (weight ? { ...edge, w: read(weight, origin, "w") } : edge);

    if (!vertexCut) {
      const all = old.map((_, at) => at);
      return (edgeCut ? cutFrom(all, edgeCut) : all).map((at) =>
        weighed({ u: read(vertex, at, "u") as number, v: read(vertex, at, "v") as number }, at),
      );
    }
    const edges = cutVertices(node, old, vertexCut).map(({ u, v, origin }) => weighed({ u, v }, origin));
    if (offset === 0) owners[edgeField]!.made[edgeField] = scope[edgeField] = edges.length;
    return edges;
  }
}
