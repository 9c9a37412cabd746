/**
 * A bound as its author wrote it, such as `H·W`, read from the text of the function that gave it. Undefined where it is
 * a plain number, or where the text leaves any doubt as to which call it was.
 */
export function boundLabel(origin: unknown, field: string, bound: "min" | "max"): string | undefined {
  if (typeof origin !== "function") return undefined;
  const source = origin.toString();
  const calls = [
    ...source.matchAll(
      /(?:([\w$]+)"?: *)?(?:[\w$(), .]*?signed\)?\()?(?:\(0, )?(?:[\w$]+\.)?\b(?:int|bigint|decimal)\)?\(/g,
    ),
  ];
  const named = calls.filter((call) => call[1] === field);
  const [call, rival] = named.length > 0 ? named : calls;
  if (!call || rival || (call[1] && call[1] !== field)) return undefined;

  const args = [""];
  let depth = 0;
  for (const character of source.slice(call.index + call[0].length)) {
    depth += Number("([{".includes(character)) - Number(")]}".includes(character));
    if (depth < 0) break;
    if (character === "," && depth === 0) args.push("");
    else args[args.length - 1] += character;
  }
  const label = args[bound === "min" ? 0 : 1]?.trim().replace(/\s+/g, " ");
  const namesAField = label && /(?<![\w.])[A-Za-z_$]/.test(label) && label.length <= 40;
  return namesAField ? label.replaceAll(" ** ", "^").replaceAll(" * ", "·").replaceAll("Math.", "") : undefined;
}
