import { setImmediate as settle } from "node:timers/promises";
import { expect, test } from "vitest";
import { runInOrder } from "../../support/parallel.js";

/** Runs the items, and ends them in the order given. A capital is a final result, and `!` throws. */
async function play(items, width, endings, signal) {
  const [log, reported, ends] = [[], [], new Map()];
  const work = (item, cancelled) =>
    new Promise((resolve, reject) => {
      log.push(`+${item}`);
      ends.set(item, () => (item === "!" ? reject(new Error("thrown")) : resolve(item)));
      cancelled.addEventListener("abort", () => log.push(`-${item}`) && reject(cancelled.reason));
    });
  const schedule = { width, signal, isFinal: (item) => /[A-Z]/.test(item), onResult: (item) => reported.push(item) };
  const outcome = runInOrder([...items], work, schedule).then((results) => results.join(""), String);
  for (const item of endings) {
    await settle();
    ends.get(item)();
  }
  return { outcome: await outcome, reported: reported.join(""), log: log.join(" ") };
}

test.each([
  ["nothing", "", 2, "", "", ""],
  ["one at a time", "abc", 1, "abc", "abc", "+a +b +c"],
  ["results keep the items' order", "abc", 3, "cba", "abc", "+a +b +c"],
  ["a final result cancels what follows, and starts no more", "aBcd", 3, "Ba", "aB", "+a +B +c -c"],
  ["the earliest final result counts, though it comes last", "AB", 2, "BA", "A", "+A +B"],
  ["a width may be asked for each time", "abc", () => 2, "bca", "abc", "+a +b +c"],
])("%s", async (_, items, width, endings, results, log) => {
  expect(await play(items, width, endings)).toEqual({ outcome: results, reported: results, log });
});

test("an error cancels the rest, and is thrown once they have ended", async () => {
  expect(await play("a!bc", 3, "!")).toMatchObject({ outcome: "Error: thrown", log: expect.stringMatching(/-a.*-b$/) });
});

test("a signal that is aborted already starts nothing", async () => {
  expect(await play("ab", 2, "", AbortSignal.abort("enough"))).toEqual({ outcome: "enough", reported: "", log: "" });
});
