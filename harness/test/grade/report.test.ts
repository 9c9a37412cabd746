import path from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { MAZE_CLASS } from "../../bench/maze-class.js";
import { findOnPath } from "../../build/toolchain.js";
import { casesOf, folderWith, lacks, within } from "../helpers.js";
import { gradeIn, HALF, printing, RIGHT } from "./course.js";

const HOSTILE = '<img src=x onerror="document.title=1">';
const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const failingOn = (...numbers) => printing(`[${numbers}].includes(n) ? 0 : n`);
const groups = [
  { name: "easy", points: 40, cases: ["sample/*"] },
  { name: "rest", points: 60, scoring: "sum" },
];

describe.skipIf(lacks("chromium"))("report.html", () => {
  let browser: Browser;
  let page: Page;
  const trouble = [];
  const names = () => page.locator("td.name").allTextContents();
  const rowOf = (id) => page.locator("tbody tr", { has: page.getByTitle(id, { exact: true }) });
  const dialogText = async (selector) => (await page.locator(`dialog ${selector}`).allTextContents()).join("|");
  const reopen = () => page.reload();

  beforeAll(async () => {
    const cwd = folderWith({
      ...within("problems/sum", {
        ...casesOf({ "samples/1": 1, "tests/a": 2, "tests/b": 3, "tests/c": 4 }),
        "problem.json": JSON.stringify({ groups }),
      }),
      ...within("problems/one", casesOf({ "samples/1": 1 })),
      ...within("class", {
        [`${HOSTILE}/sum.js`]: 'console.log("</script><script>document.title=1</script><!--")',
        "김/sum.js": `${RIGHT}// for sum`,
        "김/one.js": `${HALF}// for one`,
        ...Object.fromEntries(["b", "c", "d", "e"].map((id, at) => [`${id}/sum.js`, failingOn(2, at < 2 ? 3 : 4)])),
        "f/one.js": MAZE_CLASS.arrays,
        "f/task1.js": RIGHT,
        "g/one.js": MAZE_CLASS["arrays-renamed"],
      }),
    });
    await gradeIn(cwd, { problems: ["sum", "one"], similar: true });
    browser = await chromium.launch({ executablePath: findOnPath("chromium"), args: OFFLINE });
    page = await browser.newPage();
    page
      .on("pageerror", (error) => trouble.push(error))
      .on("console", (message) => trouble.push(message.text()))
      .on("request", (request) => request.url().endsWith("report.html") || trouble.push(request.url()));
    await page.goto(`file://${path.join(cwd, "out/report.html")}`);
  });
  afterAll(() => browser?.close());

  test("sorts, searches and shows source, with hostile text as text", async () => {
    for (const _ of [1, 2]) await page.getByRole("button", { name: "Score", exact: true }).click();
    expect((await names()).slice(0, 3)).toEqual(["김", "b", "c"]);
    await page.locator("#search").fill("IMG");
    await page.locator("td.name").click();
    expect(await dialogText(".actual")).toContain("</script><script>");
    expect(await dialogText(".source")).toContain("console.log(");
    expect([await page.title(), trouble]).toEqual(["Grades: sum, one", []]);
  });

  test("tells identical failures apart, and has no group of one", async () => {
    await reopen();
    const labels = await page.locator("#alike .label").allTextContents();
    expect([labels.length, new Set(labels).size]).toEqual([3, 3]);
    await page.locator("#alike .bar").first().click();
    expect(await names()).toEqual(["b", "c"]);
  });

  test("shows group scores, and the very case that is clicked", async () => {
    await reopen();
    expect(await rowOf("d").locator(".group").allTextContents()).toEqual(["40", "20"]);
    await rowOf("d").getByTitle("sum: tests/c: WA").click();
    expect([await dialogText(".input"), await dialogText(".failure")]).toEqual([
      "1\n4\n",
      expect.stringContaining('expected "4", found "0"'),
    ]);
  });

  test("puts each source under its own problem", async () => {
    await reopen();
    await rowOf("김").locator("td.name").click();
    expect(await dialogText(":is(h3, .source)")).toMatch(/^sum: 100 AC\|[^|]*for sum\n\|one: 100 AC\|[^|]*for one\n$/);
  });

  test("lists the decisions, and shows a similar pair side by side with its matches marked", async () => {
    await reopen();
    expect(await page.locator("#decisions li").allTextContents()).toEqual([
      expect.stringMatching(/^f, sum: .*f,sum,,,task1\.js,/),
    ]);
    await page.locator("#similar .bar", { hasText: "f and g" }).click();
    for (const side of await page.locator("dialog .sides > div").all())
      expect((await side.locator(".match").allTextContents()).join("")).toContain(".shift()");
    expect([await dialogText("h3"), trouble]).toEqual(["f: 0 WA|g: 0 WA", []]);
  });
});
