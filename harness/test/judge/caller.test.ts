import { expect, test } from "vitest";
import { relocate } from "../../grade/remote/wire.js";
import { Caller } from "../../judge/io/caller.js";
import { mapPrograms } from "../../judge/io/io.js";
import { isAccident } from "../../judge/result-store.js";

const program = (file) => ({ file, protocol: "testlib" });
const STDIO = { kind: "stdio", comparison: { mode: "lines" }, checkers: [], args: [] };

/** A program's file name stands for its content. */
function keyOf(io) {
  const programs = new Map();
  mapPrograms(io, (found) => programs.set(found, { program: { id: found.file.split("/").at(-1) }, inputs: [] }));
  return new Caller(io, programs, {}).key;
}

test("whatever differs between two ways of calling gives another key, even a field that is new", () => {
  const changes = [
    {},
    { comparison: { mode: "tokens" } },
    { args: ["x"] },
    { checkers: [program("a")] },
    { checkers: [program("b")] },
    { checkers: [{ ...program("a"), protocol: "icpc" }] },
    { kind: "files", inputFile: "a" },
    { kind: "files", outputFile: "a" },
    { kind: "dialogue", interactor: program("a") },
    { driver: program("a") },
    { driver: program("b") },
  ];
  expect(new Set(changes.map((change) => keyOf({ ...STDIO, ...change }))).size).toBe(changes.length);
});

test("where a checker lies does not bear on the key", () => {
  expect(keyOf({ ...STDIO, checkers: [program("/x/a")] })).toBe(keyOf({ ...STDIO, checkers: [program("/y/a")] }));
});

test("a worker is sent every file of a problem, even that of a field that is new", () => {
  const io = { ...STDIO, checkers: [{ ...program("checker"), companions: ["part"] }], driver: program("driver") };
  const sent = [];
  relocate({ io, cases: [{ input: "in", answer: "ans", files: { name: "extra" } }] }, (file) => sent.push(file));
  expect(sent.sort()).toEqual(["ans", "checker", "driver", "extra", "in", "part"]);
});

test("what is stored follows from a result's cause, and not from its words", () => {
  const killed = { verdict: "RE", message: "was killed by SIGKILL" };
  expect([killed, { ...killed, transient: true }, { verdict: "JE" }].map(isAccident)).toEqual([false, true, true]);
});
