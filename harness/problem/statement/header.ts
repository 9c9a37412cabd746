// A statement's title, address and limits.

export interface Header {
  title?: string;
  url?: string;
  timeMs?: number;
  memoryMiB?: number;
}

const PROBLEM_URL =
  /https?:\/\/(?:[\w.]*\.)?(?:leetcode\.c(?:om|n)\/problems\/[\w-]+|acmicpc\.net\/problem\/\d+|programmers\.co\.kr\/learn\/courses\/\d+\/lessons\/\d+|atcoder\.jp\/contests\/[\w-]+\/tasks\/[\w-]+|codeforces\.com\/(?:problemset\/problem\/\d+|(?:contest|gym)\/\d+\/problem)\/\w+)/;
const TIME_LABEL = /time limit|시간 제한|実行時間制限/i;
const TIME = /(?:time limit|시간 제한|時間制限)[^\d]{0,80}?(\d+(?:\.\d+)?)\s*(ms|millisec|s\b|sec|초|秒)/i;
const MEMORY =
  /(?:memory limit|메모리 제한|メモリ制限)[\s\S]{0,100}?(\d+(?:\.\d+)?)\s*(ki?b|kilo|mi?b|mega|gi?b|giga)/i;
/** What the sites put between a title and its limits. */
const BADGES = /(\s*(editorial|解説|성공|실패|다국어|스페셜 저지|서브태스크|출처|분류|한국어|언어 제한|\/))+\s*$/i;

export const findProblemUrl = (text: string): string | undefined => PROBLEM_URL.exec(text)?.[0];

function titleIn(text: string): string | undefined {
  const lines = text.split("\n");
  const bare = (line: string): string => line.replace(/^#+ /, "").replace(BADGES, "").trim();
  const limitsAt = lines.findIndex((line) => TIME_LABEL.test(line.slice(0, 20)));
  const title = lines.slice(0, Math.max(0, limitsAt)).map(bare).findLast(Boolean) ?? lines.map(bare).find(Boolean);
  // BaekjoonHub writes "[Silver IV] Title - 1920".
  return title && title.length <= 200 ? title.replace(/^\[.*?\] (.*) - \d+$/, "$1") : undefined;
}

export function readHeader(text: string, links: string[]): Header {
  const [, time, timeUnit = ""] = TIME.exec(text) ?? [];
  const [, memory, memoryUnit = "m"] = MEMORY.exec(text) ?? [];
  const scale = 1024 ** ("kmg".indexOf(memoryUnit[0]!.toLowerCase()) - 1);
  return {
    title: titleIn(text),
    url: findProblemUrl(`${text.slice(0, 400)} ${links.join(" ")} ${text.slice(-200)}`),
    timeMs: Math.round(Number(time) * (/^m/i.test(timeUnit) ? 1 : 1000)) || undefined,
    memoryMiB: Math.ceil(Number(memory) * scale) || undefined,
  };
}
