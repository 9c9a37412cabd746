// A browser copies a drawn formula in pieces, each on a line of its own. This joins them again.

const FIRST_SAMPLE = /^(Sample Input 1|入力例 1|Examples?$)/m;

/** As on AtCoder: a line breaks before each formula, and around each index and exponent. */
function joinKatex(text: string): string {
  return text
    .replace(/ \n([^\n]{1,30})\n\u200b\t?\n /g, "_{$1}")
    .replace(/(?<=[\w)]) \n([^\n]{1,12})\n /g, "^{$1}")
    .replace(/ \n(?!\n|Time Limit|実行時間)/g, " ");
}

/** As on Codeforces: a line breaks after each formula, and 10⁵ becomes 105. */
function joinMathJax(text: string): string {
  return text
    .replace(/\n(?=[ ),.-])/g, "")
    .replace(/(?<=[≤<⋅−]|exceed )10([2-9]|1\d)\b/g, "10^{$1}")
    .replace(/(?<=[≤<,][a-z])([ijn\d])(?=[≤<,])/g, "_$1");
}

/** The samples, and all that follows them, stay as they are. */
export function withFormulasJoined(text: string): string {
  const join = /^time limit per test/m.test(text)
    ? joinMathJax
    : /Time Limit: |実行時間制限|\u200b/.test(text) && joinKatex;
  if (!join || text.includes("$")) return text;
  const end = FIRST_SAMPLE.exec(text)?.index ?? text.length;
  return `${join(text.slice(0, end)).trimEnd()}\n${text.slice(end)}`;
}
