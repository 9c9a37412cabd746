import fc from "fast-check";
import {
  bigint,
  choice,
  decimal,
  format,
  index,
  int,
  many,
  oneOf,
  record,
  signed,
  text,
  until,
  untilEnd,
  word,
} from "../../format/api.js";
import { RECIPE_CHOICES } from "../../format/recipe.js";

const scalar = fc.constantFrom(
  int(0, 50),
  int(-1e9, 1e9),
  signed(int(1, 99)),
  bigint(-5n, 10n ** 20n),
  decimal(-2, 2.5, 2),
  word("a-c", 3, 6),
  word("가-힣", 2),
);
const rules = fc.constantFrom({}, { distinct: true }, { sorted: true }, { sorted: "descending", distinct: true });
const graphRules = fc.record({
  directed: fc.boolean(),
  simple: fc.boolean(),
  connected: fc.boolean(),
  acyclic: fc.boolean(),
  base: fc.constantFrom(0, 1),
});

/** Each piece adds to a format that has the counts N and K. */
const piece = fc.oneof(
  fc.tuple(scalar, rules, fc.constantFrom("row", "lines"), fc.constantFrom("N", "K", "N-1", 3)).map(
    ([field, options, layout, count]) =>
      (f, name) =>
        f[layout](name, count, field, options),
  ),
  graphRules.map(
    (options) => (f, name) =>
      f.line({ [`${name}M`]: int(0, 60) }).graph(name, "N", `${name}M`, { ...options, weight: int(1, 9) }),
  ),
  fc.constantFrom(
    (f, name) => f.permutation(name, "N"),
    (f, name) => f.tree(name, "N"),
    (f, name) => f.grid(name, "N", "K", ".#"),
    (f, name) => f.matrix(name, "K", "N", ({ N }) => int(0, N)),
    (f, name) => f.row(name, "N-1", (_, at) => index("N", { to: at + 1 })),
    (f, name) => f.row(name, ({ N, K }) => N + K, choice("L", "R", 7)),
    (f, name) => f.line({ [name]: text("a-z ", 1, 20) }),
    (f, name) => f.line({ [name]: word("01", "N") }),
    (f, name) => f.lines(name, "N", { size: int(0, 4), items: many("size", index("N")) }),
    (f, name) => f.lines(name, until("0 0", 0, 9), { a: int(0, 3), b: int(0, 3) }),
    (f, name) => f.row(name, untilEnd(1, 9), int(1, 5)),
    (f, name) =>
      f.lines(
        name,
        "K",
        oneOf({
          1: { at: index("N") },
          sum: record({ l: index("N") }, ({ l }) => ({ r: index("N", { from: l }) })),
          pop: {},
        }),
      ),
    (f, name) => f.row(name, "N", int(0, 9)).require("even", (input) => input[name].reduce((a, b) => a + b) % 2 === 0),
  ),
);

export const anyFormat = fc
  .tuple(fc.array(piece, { minLength: 1, maxLength: 3 }), fc.constantFrom("single", "counted", "open"))
  .map(([pieces, tests]) => {
    const body = (start) =>
      pieces.reduce((f, add, at) => add(f, `field${at}`), start.line({ N: int(1, 30), K: int(1, 8) }));
    if (tests === "single") return body(format());
    if (tests === "open") return format().repeat("tests", untilEnd(1, 5), body);
    return format()
      .line({ T: int(1, 20) })
      .repeat("tests", "T", body, { sum: { N: 45 } });
  });

export const anyStyle = fc.record({
  size: fc.constantFrom("min", "max", 2, 7),
  magnitude: fc.constantFrom(undefined, 1, 20),
  ...Object.fromEntries(Object.entries(RECIPE_CHOICES).map(([key, choices]) => [key, fc.constantFrom(...choices)])),
});
