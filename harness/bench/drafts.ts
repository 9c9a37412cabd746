// How often a draft that has seen only the first sample accepts the others.
// BENCH_PROBLEMS names a folder of problems, each with statement.md and samples/1.in, samples/2.in and so on.

import path from "node:path";
import vm from "node:vm";
import { transformSync } from "esbuild";
import { execaSync } from "execa";
import * as api from "../format/api.js";
import { CannotDraft } from "../format/draft/guess.js";
import { draftLines } from "../format/draft/lines/draft-lines.js";
import type { Format } from "../format/format.js";
import { parseStatement } from "../problem/statement/statement.js";
import { FormatOperations } from "../session/format/operations.js";
import { listFolder } from "../support/files.js";
import { readText } from "../support/saved-text.js";
import type { Row } from "./measure.js";

/** It has a layout and no bounds, so it is asked only whether the words fit. */
const TEMPLATE_GENERATOR = `
import json, logging, sys
from onlinejudge_template.analyzer import combined, match
from onlinejudge_template.types import AnalyzerResources, SampleCase
logging.disable()
first, others, cut = json.load(sys.stdin)
found = combined.run(AnalyzerResources(None, None, None, None, [SampleCase(first.encode(), b"")]))
def fits(text):
    try:
        match.match_format(found.input_format, text, variables=found.input_variables)
        return True
    except Exception:
        return False
print(all(map(fits, others)) and not fits(cut))
`;

interface Trial {
  name: string;
  statement: string;
  first: string;
  others: string[];
  /** The first sample without its last line. */
  cut: string;
}

export function operationsOf(source: string): FormatOperations {
  const module = { exports: {} as { default: Format<unknown> } };
  const { code } = transformSync(source, { loader: "ts", format: "cjs" });
  vm.compileFunction(code, ["require", "module"])(() => api, module);
  return new FormatOperations(module.exports.default);
}

function passes({ statement, first, others, cut }: Trial, readsStatement: boolean): boolean {
  try {
    const format = operationsOf(
      draftLines([first], readsStatement ? parseStatement(statement) : undefined, false).source,
    );
    const accepts = (text: string): boolean => !format.findFault(text, { forgiving: true });
    return [first, ...others].every(accepts) && !accepts(cut);
  } catch (error) {
    if (error instanceof CannotDraft) return false;
    throw error;
  }
}

export function benchDrafts(): Row[] {
  const { BENCH_PROBLEMS, BENCH_PEERS } = process.env;
  if (!BENCH_PROBLEMS) return [{ work: "Drafts", measured: "not run: set BENCH_PROBLEMS" }];
  const trials = listFolder(path.resolve(BENCH_PROBLEMS)).flatMap(({ name, path: folder }): Trial[] => {
    const [first, ...others] = listFolder(path.join(folder, "samples")).flatMap((file) =>
      file.name.endsWith(".in") ? readText(file.path) : [],
    );
    if (!first || others.length === 0) return [];
    return [
      { name, statement: readText(path.join(folder, "statement.md")), first, others, cut: first.replace(/.*\s*$/, "") },
    ];
  });
  const rowFor = (work: string, passed: (trial: Trial) => boolean): Row & { share: number } => {
    const missed = trials.filter((trial) => !passed(trial));
    const share = 1 - missed.length / trials.length;
    const names = missed.length <= 10 ? missed.map(({ name }) => `; not ${name}`).join("") : "";
    return {
      work,
      share,
      measured: `${trials.length - missed.length} of ${trials.length}, ${Math.round(100 * share)}%${names}`,
    };
  };
  const byPeer = ({ first, others, cut }: Trial): boolean =>
    execaSync(path.join(BENCH_PEERS!, "bin/python"), ["-c", TEMPLATE_GENERATOR], {
      input: JSON.stringify([first, others, cut]),
      reject: false,
      timeout: 30_000,
    }).stdout === "True";
  const whole = rowFor("Drafts from the statement and one sample", (trial) => passes(trial, true));
  return [
    { ...whole, target: "80%", met: whole.share >= 0.8 },
    rowFor("Drafts from one sample alone", (trial) => passes(trial, false)),
    ...(BENCH_PEERS ? [rowFor("online-judge-template-generator from one sample", byPeer)] : []),
  ];
}
