import { buildSolvers, computeAnswer } from "../authoring/answers.js";
import { saveCase } from "../authoring/save-case.js";
import { callerFor } from "../judge/io/caller.js";
import { withIo } from "../judge/io/io.js";
import { locateProblem, readOwnProblem } from "../problem/locate.js";
import type { Problem, SavedCase } from "../problem/types.js";
import { type LoadedFormat, withFormat } from "../session/format/loaded-format.js";
import type { CommonOptions } from "../session/options.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { decodeText } from "../support/saved-text.js";
import { runCommand } from "./command.js";

export interface AddCaseOptions extends CommonOptions {
  /** Default: what the reference solution gives. */
  answer?: string;
  /** The files' name. Default: one made from the input's hash. */
  name?: string;
  /** What to call the input in a message. */
  label?: string;
}

const clean = (text: string): string => decodeText(Buffer.from(text)).replace(/[^\n]$/, "$&\n");

/** The input, without the blanks that the format forgives but that can trip a right solution. */
async function validated(format: LoadedFormat, text: string, label: string): Promise<string> {
  const fault = await format.call("findFault", [text, { forgiving: true }]);
  if (fault) throw new InputError(`${label}: ${fault.message}. Mend it; nothing was saved.`);
  const tidy = text.replace(/[ \t]+$/gm, "").replace(/\n+$/, "\n");
  return (await format.call("findFault", [tidy, {}])) ? text : tidy;
}

export function problemToAddTo(session: Session, name: string): Promise<Problem> {
  return readOwnProblem(locateProblem(name, session.cwd), session.cache, session.builder.languages);
}

/** Adds a case to a problem's own, after checking it against the format if there is one. */
export function addCase(
  problem: string | Problem,
  input: string,
  options: AddCaseOptions = {},
): Promise<SavedCase & { answer: string }> {
  const { name, label = "the input" } = options;
  return runCommand(options, async (session) => {
    if (name !== undefined && !/^[\p{L}\p{N}][\p{L}\p{N} _-]{0,79}$/u.test(name)) {
      throw new InputError(`"${name}" cannot be a case's name, as it becomes a file's. Use letters, digits, - and _.`);
    }
    const found = typeof problem === "string" ? await problemToAddTo(session, problem) : problem;
    if (options.answer === undefined && !found.reference && found.source)
      throw new InputError(`${found.folder}: there is no reference solution to give the answer. Add --answer FILE.`);
    let text = clean(input);
    if (!text.trim()) throw new InputError(`${label} is empty. Give a file, or type the input and end it with Ctrl-D.`);
    if (found.format) text = await withFormat(session, found.format, (format) => validated(format, text, label));
    const compute = async (): Promise<string> =>
      (await computeAnswer(session, await buildSolvers(session, found), label, text)).answer.toString();
    const answer = options.answer === undefined ? await compute() : clean(options.answer);
    if (options.answer !== undefined && found.reference && !found.checkers?.length && !found.interactor) {
      const agrees = await compute().then(
        async (output) => (await callerFor(session, withIo(found))).matches({ input: text, output, answer }),
        () => false,
      );
      if (!agrees) session.notice("The reference solution does not give this answer, so it will fail this case.");
    }
    return { ...saveCase(found, text, answer, { stem: "added", name, insist: options.answer !== undefined }), answer };
  });
}
