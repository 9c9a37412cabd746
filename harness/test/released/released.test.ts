// Each folder here is named after a released commit, and holds what that commit made. Never edit one.

import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, folderWith, read, tsjudge, tsjudgeJson } from "../helpers.js";
import { exportsOf, flagsOf, jsonOf, readList } from "./surface.js";

const DIST = path.dirname(CLI);

/** What the release had and this build lacks. Additions are allowed. */
const lost = (released, now) =>
  Object.entries(released).flatMap(([key, names]) =>
    names.filter((name) => !now[key]?.includes(name)).map((name) => `${key} ${name}`),
  );

describe.each(["bcf2323"])("what %s released", (commit) => {
  const release = path.join(import.meta.dirname, commit);
  const workspace = () => {
    const cwd = folderWith();
    fs.cpSync(path.join(release, "workspace"), cwd, { recursive: true });
    return cwd;
  };

  test("every export and every field of a type is still there", () => {
    expect(lost(readList(release, "exports"), exportsOf(DIST))).toEqual([]);
  });

  test("every command still has its flags", async () => {
    expect(lost(readList(release, "flags"), await flagsOf(DIST))).toEqual([]);
  });

  test("every command still gives its exit status and its JSON fields", async () => {
    const released = readList(release, "json-fields");
    const fields = {};
    // The first command makes the large case that a later one names. The last ones add to the workspace.
    const cwd = workspace();
    for (const command of Object.keys(released)) fields[command] = await jsonOf(DIST, cwd, command);
    expect(lost(released, fields)).toEqual([]);
  });

  test("its workspace passes, and its generated cases are made again byte for byte", async () => {
    const cwd = workspace();
    expect(await tsjudgeJson(cwd, ["test"])).toMatchObject({ ok: true, said: "", solutions: { length: 6 } });
    expect((await tsjudgeJson(cwd, ["gen"])).problems.map(({ changed }) => changed)).toEqual([[], []]);
  });

  test("its generated cases move to the latest plan only on request", async () => {
    const cwd = workspace();
    const upgradable = async (...flags) => (await tsjudgeJson(cwd, ["gen", "sum", ...flags])).problems[0].upgradable;
    expect([await upgradable("--check"), await upgradable("--upgrade"), await upgradable("--check")]).toEqual([
      true,
      false,
      false,
    ]);
    expect(JSON.parse(read(cwd, "problems/sum/tests/manifest.json"))).toMatchObject({ version: 1, plan: 2 });
  });

  test("its gradebook is read, and written again as it was", async () => {
    const cwd = workspace();
    const regrade = ["grade", "class", "-p", "sum", "--out", "gradebook"];
    await tsjudge(cwd, regrade);
    for (const name of ["grades.csv", ...["ann", "bo", "cy", "di"].map((id) => `feedback/${id}.txt`)])
      expect(read(cwd, "gradebook", name)).toBe(read(release, "workspace/gradebook", name));

    fs.cpSync(path.join(release, "workspace/gradebook"), path.join(cwd, "gradebook"), { recursive: true });
    fs.copyFileSync(path.join(cwd, "class/ann.ts"), path.join(cwd, "class/bo.ts"));
    expect((await tsjudgeJson(cwd, regrade)).changes).toMatchObject([{ id: "bo", before: 80, after: 100 }]);
  });
});
