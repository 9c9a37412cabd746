"""Calls a solution that only defines a function or a class. The warm engine keeps this module, so it has no state.

It reads a case, calls the solution and writes the result. ../function/runtime/ does the same for JavaScript.
"""

import builtins
import json
import os
import sys
from functools import lru_cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType

# LeetCode imports these modules, and all their names. Where two have the same name, the earlier counts.
OPEN_MODULES = "heapq bisect collections itertools functools math operator copy string typing re".split()
# These are slow to load, so they are loaded only for a source that has one of these words.
SLOW_MODULES = {
    "random": {"randint", "randrange", "choice", "choices", "shuffle", "sample", "uniform"},
    "statistics": {"mean", "median", "median_low", "median_high", "mode", "multimode"},
    "datetime": {"date", "timedelta"},
}
MOST_PRINTED = 20_000
DEEPEST_CALL = 200_000


def list_node_class():
    class ListNode:
        def __init__(self, val=0, next=None):
            self.val = val
            self.next = next

    return ListNode


def tree_node_class():
    class TreeNode:
        def __init__(self, val=0, left=None, right=None):
            self.val = val
            self.left = left
            self.right = right

    return TreeNode


# A source that names one of these may change it, so it gets a new one in each run.
NODE_MAKERS = {"ListNode": list_node_class, "TreeNode": tree_node_class}
NODE_CLASSES = {name: make() for name, make in NODE_MAKERS.items()}


class NotAValue(Exception):
    """The result has no JSON form. The text ends the sentence "it returned …"."""


class Printing:
    """Stands for stdout, which is kept for the result. A line in a hot loop must not cost the time limit."""

    room = MOST_PRINTED

    def write(self, text):
        if self.room > 0:
            sys.stderr.write(text if len(text) < self.room else f"{text[: self.room]}\n… no more is shown\n")
            self.room -= len(text)
        return len(text)

    def __getattr__(self, name):
        return getattr(sys.stderr, name)


@lru_cache
def supplied_names(words):
    """Of all that LeetCode supplies, what a source with these words may use."""
    names = dict(NODE_CLASSES)
    wanted = words - vars(builtins).keys()
    for name in reversed(OPEN_MODULES + [name for name, uses in SLOW_MODULES.items() if uses & words]):
        members = vars(sys.modules.get(name) or __import__(name))
        for word in wanted & members.keys():
            if word[0] != "_" and not isinstance(members[word], ModuleType):
                names[word] = members[word]
    names.update({name: __import__(name) for name in words & {*OPEN_MODULES, *SLOW_MODULES, "sys", "json", "io"}})
    return names


def load_solution(words, packages):
    solution = sys.modules["__solution__"] = ModuleType("__solution__")
    solution.__file__ = os.path.join(os.path.dirname(__file__), "__solution__.py")
    solution.__spec__ = ModuleSpec("__solution__", None, origin=solution.__file__)
    vars(solution).update(supplied_names(words))
    vars(solution).update({name: NODE_MAKERS[name]() for name in words & NODE_MAKERS.keys()})
    vars(solution).update({name: getattr(__import__(package), name) for name, package in packages.items()})
    try:
        exec(SourceFileLoader("__solution__", solution.__file__).get_code("__solution__"), vars(solution))
    except (EOFError, SystemExit):
        # Its own main program, which has no input to read. What it defined before that is still there.
        pass
    return solution


class Arguments:
    """From a case's values to a function's arguments."""

    def __init__(self, solution, given, types, may_loop=True):
        self.solution = solution
        self.links = []
        self.first_tree = None
        # A tree's node was given by its value, so a node that is returned is written as its value.
        self.names_nodes = False
        self.values = [self.make(value, kind) for value, kind in zip(given, types)] + given[len(types) :]
        # A list came with the position that its end links to, so a node that is returned is written as its position.
        self.has_cycle = types == ["ListNode"] and len(given) == 2 and isinstance(given[1], int)
        if self.has_cycle and 0 <= self.values.pop() < len(self.links) and may_loop:
            self.links[-1].next = self.links[given[1]]

    def make(self, value, kind):
        if kind == "float" and isinstance(value, int):
            return float(value)
        if value is None or "Node" not in kind:
            return value
        if not isinstance(value, list):
            self.names_nodes = True
            return next((node for node in self.first_tree or [] if node.val == value), None)
        if kind.endswith("[]"):
            return [self.make(item, kind[:-2]) for item in value]
        nodes = self.make_list(value) if kind == "ListNode" else self.make_tree(value)
        return nodes[0] if nodes else None

    def make_list(self, values):
        self.links = [self.solution.ListNode(value) for value in values]
        for node, following in zip(self.links, self.links[1:]):
            node.next = following
        return self.links

    def make_tree(self, values):
        nodes = []
        for at, value in enumerate(values):
            if value is not None and (at - 1) // 2 < len(nodes):
                nodes.append(self.solution.TreeNode(value))
                if at:
                    setattr(nodes[(at - 1) // 2], "left" if at % 2 else "right", nodes[-1])
        self.first_tree = self.first_tree or nodes
        return nodes


def items_of_list(node):
    items = {}
    while node is not None:
        if id(node) in items:
            raise NotAValue("a list that has a cycle")
        items[id(node)] = node.val
        node = node.next
    return list(items.values())


def items_of_tree(root):
    """Subtrees may be shared. A cycle shows as more levels than there are nodes."""
    items, level, seen, depth = [], [root], set(), 0
    while level:
        seen.update(id(node) for node in level)
        level = list({id(child): child for node in level for child in (node.left, node.right) if child}.values())
        depth += 1
        if depth > len(seen):
            raise NotAValue("a tree that has a cycle")
    queue = [root]
    for node in queue:
        items.append(node and node.val)
        if node:
            queue += node.left, node.right
    while items and items[-1] is None:
        items.pop()
    return items


def as_json(value):
    """Called for whatever json does not know."""
    if hasattr(value, "val") and (hasattr(value, "left") or hasattr(value, "next")):
        return items_of_tree(value) if hasattr(value, "left") else items_of_list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__iter__"):
        return list(value)
    if hasattr(value, "__float__"):
        return int(value) if value == int(value) else float(value)
    raise NotAValue(f"a {type(value).__name__}")


ENCODER = json.JSONEncoder(default=as_json, allow_nan=False, ensure_ascii=False, separators=(",", ":"))


def text_of(value, kind):
    if kind.endswith("Node") and isinstance(value, (list, tuple)):
        raise NotAValue(f"a list, and not a {kind}")
    if kind.endswith("Node") and value is None:
        value = []
    elif kind.endswith("Node[]") and isinstance(value, list):
        value = [[] if item is None else item for item in value]
    try:
        return ENCODER.encode(value)
    except (ValueError, TypeError) as error:
        cause = "a value that contains itself" if "Circular" in str(error) else f"a value that is not JSON: {error}"
        raise NotAValue(cause) from None


def converted(result, kind, plan):
    """See CallPlan.converts in ../function/types.ts."""
    is_truth = kind == "boolean" and (result is None or isinstance(result, int))
    return bool(result) if is_truth and plan["converts"] else result


def awaited(result):
    return __import__("asyncio").run(result) if hasattr(result, "cr_await") else result


def call_function(solution, given, plan):
    name, in_place = plan["name"], plan.get("inPlace")
    takes, kind = plan["signatures"][0]["takes"], plan["signatures"][0]["returns"]
    owner = solution.Solution() if hasattr(getattr(solution, "Solution", None), name) else solution
    made = Arguments(solution, given, takes, may_loop=kind != "void")
    # A function that returns nothing is given one node of the list, by its value, and not a cycle.
    passed = [node for node in made.links if node.val == given[1]][:1] if made.has_cycle and kind == "void" else None
    result = converted(awaited(getattr(owner, name)(*(passed or made.values))), kind, plan)
    returns_node = kind.endswith("Node") or (kind == "any" and any("Node" in taken for taken in takes))
    if in_place is None and plan["mayWorkInPlace"] and result is None and given and isinstance(made.values[0], list):
        print("It returned nothing, so its first argument is taken for its result.")
        in_place = 0
    if kind == "void" and result is not None:
        print("It works in place, so what it returned is ignored.")
    if kind == "void" or in_place is not None:
        at = in_place or 0
        if kind == "number" and not isinstance(result, int):
            raise NotAValue(f"{result} for a length")
        return text_of(made.values[at][:result] if kind == "number" else made.values[at], (takes[at:] or ["any"])[0])
    if returns_node and (result is None or hasattr(result, "val")):
        if made.has_cycle:
            return str(next((at for at, node in enumerate(made.links) if node is result), -1))
        return text_of(result and result.val, "any") if made.names_nodes else text_of(result, "Node")
    return text_of(result, kind)


def call_class(solution, names, lists, plan):
    signatures = {signature["name"]: signature for signature in plan["signatures"]}
    results = []
    instance = solution
    try:
        for name, given in zip(names, lists):
            signature = signatures.get(name, {"takes": [], "returns": "any"})
            result = awaited(getattr(instance, name)(*Arguments(solution, given, signature["takes"]).values))
            is_void = instance is solution or signature["returns"] == "void"
            kind = signature["returns"]
            results.append("null" if is_void else text_of(converted(result, kind, plan), kind))
            if instance is solution:
                instance = result
    finally:
        if len(results) < len(names):
            print(f"In call {len(results) + 1}, to {names[len(results)]}:", file=sys.stderr)
    return f"[{','.join(results)}]"


def is_list_of_calls(given, name):
    if len(given) != 2 or not all(isinstance(value, list) for value in given):
        return False
    return given[0][:1] == [name] and len(given[0]) == len(given[1]) and all(isinstance(v, list) for v in given[1])


@lru_cache
def read_settings(settings):
    plan, words, packages = json.loads(settings)
    return plan, frozenset(words), packages


def main(settings):
    plan, words, packages = read_settings(settings)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(DEEPEST_CALL)
    given = [json.loads(line) for line in sys.stdin.buffer.read().split(b"\n") if line.strip()]
    results = sys.stdout.buffer
    if words & {"os", "open", "__stdout__"}:
        results = open(os.dup(1), "wb")
        os.dup2(2, 1)
    sys.stdout = Printing()
    solution = load_solution(words, packages)
    try:
        is_class = is_list_of_calls(given, plan["name"])
        text = f"{call_class(solution, *given, plan) if is_class else call_function(solution, given, plan)}\n"
    except NotAValue as fault:
        text = f"\n!{fault}"
    results.write(text.encode("utf-8", "backslashreplace"))
    results.flush()
