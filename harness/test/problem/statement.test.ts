import { expect, test } from "vitest";
import { casesIn, parseStatement } from "../../problem/statement/statement.js";
import { example, leetHub, PAGES, programmers, SAMPLES } from "./pages.js";

test.each(Object.entries(PAGES))("%s gives its title, limits and samples", (_, page) => {
  expect(parseStatement(page)).toMatchObject({
    title: expect.stringMatching(/^(사과 세기|B - Apples|A\. Apples)$/),
    timeMs: 1500,
    memoryMiB: 128,
    samples: SAMPLES,
    anyAnswer: false,
  });
});

test.each([
  [example('s = "a, b = c", k = 2', "true"), '"a, b = c"\n2\n', "true\n"],
  [example("grid = [[1, 2],\n [3, 4]]", "[1, 2]\n<strong>Explanation:</strong> so."), "[[1,2],[3,4]]\n", "[1,2]\n"],
  [example("nums = [1,1,2]", "2, nums = [1,2,_]"), "[1,1,2]\n", "[1,2]\n"],
  [
    '<div class="example-block"><p><strong>Input:</strong> <span>n = 3</span></p><p><strong>Output:</strong> <span>&quot;x&quot;</span></p></div>',
    "3\n",
    '"x"\n',
  ],
  [
    '<pre><b>Input</b>\n["Box", "put"]\n[[], [1]]\n<b>Output</b>\n[null, 1]\n</pre>',
    '["Box","put"]\n[[],[1]]\n',
    "[null,1]\n",
  ],
])("LeetCode's example %j is a case", (body, input, answer) => {
  expect(casesIn(parseStatement(leetHub("a", body)))).toEqual([{ input, answer }]);
});

test("a table of Programmers is read by position, and not one that comes before it", () => {
  const page = programmers(["price", "name", "return"], ["5,500", '<code>"a&nbsp;b"</code>', "94.0"]);
  expect(casesIn(parseStatement(page))).toEqual([{ input: '5500\n"a b"\n', answer: "94.0\n" }]);
});

test.each([
  ["You may return the answer in any order.", "unordered", false],
  ["Return all the subsets, in any order.", "unordered:deep", false],
  ["It borders the sea. Return a 2D list of the cells.", "unordered", false],
  ["Return all the routes.", "unordered", false],
  ["Return all the cells in spiral order.", undefined, false],
  ["Answers within 10<sup>-5</sup> of the real one are accepted.", "float:1e-5", false],
  ["If there are several answers, return any of them.", undefined, true],
])("%j says how to compare", (words, compare, anyAnswer) => {
  expect(parseStatement(leetHub("a", `<p>${words}</p>${example("n = 1", "[1]")}`))).toMatchObject({
    compare,
    anyAnswer,
  });
});

test("a pasted sample keeps its blanks, and lines that look like headings", () => {
  const page =
    "Print YES in any case you like.\nExamples\nInputCopy\ninput\n# #\nnote \nOutputCopy\ninput\n\nYES\nNote\nSo.";
  expect(parseStatement(page)).toMatchObject({
    compare: "yesno",
    samples: [{ input: "input\n# #\nnote \n", answer: "input\n\nYES\n" }],
  });
});

test.each([
  ["They are given in any order.", "Print them sorted.", false],
  ["One is drawn uniformly.", "Print the expected value.", false],
  ["N numbers.", "Print them in any order.", true],
])("with the input %j and the output %j, several answers are right: %s", (input, output, anyAnswer) => {
  expect(parseStatement(`Input\n${input}\nOutput\n${output}`).anyAnswer).toBe(anyAnswer);
});
