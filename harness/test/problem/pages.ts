// One problem, as each site's page has it and as its text is copied from there.

export const SAMPLES = [
  { input: "3\n1 2 3\n", answer: "6\n" },
  { input: "1\n9\n", answer: "9\n" },
];

export const PAGES = {
  "BOJ, copied": `사과 세기 성공

시간 제한\t메모리 제한\t제출\t정답\t맞힌 사람\t정답 비율
1.5 초\t128 MB\t1200\t600\t500\t50.000%
문제
사과는 모두 몇 개인가?

입력
첫째 줄에 N(1 ≤ N ≤ 100,000)이 주어진다. 둘째 줄에 N개의 정수 A_i(1 ≤ A_i ≤ 1,000)가 주어진다.

출력
합을 출력한다.

예제 입력 1\u00a0
3
1\u00a02 3
예제 출력 1\u00a0
6
예제 입력 2 복사
1
9
예제 출력 2 복사
9
상자가 하나뿐이다.

알고리즘 분류
수학`,

  "BOJ, saved": `<html><head><title>99001번: 사과 세기</title><script>var a = "<p>입력</p>";</script></head><body>
<h1><span id="problem_title">사과 세기</span></h1>
<table><thead><tr><th>시간 제한</th><th>메모리 제한</th></tr></thead><tbody><tr><td>1.5 초 </td><td>128 MB</td></tr></tbody></table>
<h2>입력</h2><p>첫째 줄에 N(1 &le; N &le; 10<sup>5</sup>)이 주어진다. 둘째 줄에 N개의 정수 A<sub>i</sub>(1 &le; A<sub>i</sub> &le; 1,000)가 주어진다.</p>
<h2>출력</h2><p>합을 출력한다.</p>
${SAMPLES.map(
  ({ input, answer }, at) => `<h2>예제 입력 ${at + 1} <button>복사</button></h2><pre class="sampledata">${input}</pre>
<h2>예제 출력 ${at + 1} <button>복사</button></h2><pre class="sampledata">${answer}</pre>`,
).join("")}</body></html>`,

  "AtCoder, copied": `B - Apples  Editorial
Time Limit: 1.5 sec / Memory Limit: 128 MiB

Problem Statement
Count the apples.

Constraints
1≤N≤10^5
1≤A_i≤1000
Input
The input is given from Standard Input in the following format:

N
A_1 A_2 … A_N
Output
Print the total.

Sample Input 1
Copy
3
1 2 3
Sample Output 1
Copy
6
There are six apples in all.

Sample Input 2
Copy
1
9
Sample Output 2
Copy
9`,

  "AtCoder, copied with its formulas drawn": `B - Apples  Editorial /  \nTime Limit: 1.5 sec / Memory Limit: 128 MiB

Constraints
1≤N≤10 \n5\n \n1≤A \ni\n\u200b\n ≤1000
Input
N
A \n1\n\u200b\n  \n… \nA \nN\n\u200b\n \nOutput
Print the total.

Sample Input 1
3
1 2 3
Sample Output 1
6
There are \n6 apples.

Sample Input 2
1
9
Sample Output 2
9
箱には \n9 個あります．

Rule`,

  "Codeforces, copied": `A. Apples
time limit per test1.5 seconds
memory limit per test128 megabytes
Input
The first line contains n\n (1≤n≤105\n).

The second line contains n\n integers a1,a2,…,an\n (1≤ai≤1000\n).

Output
Print the total.

Examples
InputCopy
3
1 2 3
OutputCopy
6
InputCopy
1
9
OutputCopy
9

Codeforces (c) Copyright`,

  "AtCoder, saved": String.raw`<span class="h2">B - Apples <a class="btn">Editorial</a></span>
<p>Time Limit: 1.5 sec / Memory Limit: 128 MB</p>
<span class="lang-ja"><h3>入力例 1</h3><pre>3
1 2 3</pre><h3>出力例 1</h3><pre>6</pre></span>
<span class="lang-en"><h3>Constraints</h3><ul><li><var>1 \leq N \leq 10^5</var></li><li><var>1 \leq A_i \leq 1000</var></li></ul>
<h3>Input</h3><p>The input is given in the following format:</p><pre><var>N</var>
<var>A_1</var> <var>A_2</var> <var>\ldots</var> <var>A_N</var>
</pre><h3>Output</h3><p>Print the total.</p>
${SAMPLES.map(
  ({ input, answer }, at) =>
    `<h3>Sample Input ${at + 1}</h3><pre>${input}</pre><h3>Sample Output ${at + 1}</h3><pre>${answer}</pre><p>So it is.</p>`,
).join("")}</span>`,

  "Codeforces, saved": String.raw`<div class="header"><div class="title">A. Apples</div>
<div class="time-limit"><div>time limit per test</div>1.5 seconds</div>
<div class="memory-limit"><div>memory limit per test</div>128 megabytes</div></div>
<div><div class="section-title">Input</div><p>The first line contains $$$n$$$ ($$$1 \le n \le 10^5$$$).</p>
<p>The second line contains $$$n$$$ integers $$$a_i$$$ ($$$1 \le a_i \le 1000$$$).</p></div>
<div><div class="section-title">Output</div><p>Print the total.</p></div>
<div class="section-title">Examples</div>
<div class="title">Input<div class="input-output-copier">Copy</div></div>
<pre><div class="test-example-line">3</div><div class="test-example-line">1 2 3</div></pre>
<div class="title">Output</div><pre>
6
</pre><div class="title">Input</div><pre>1<br>9<br></pre><div class="title">Output</div><pre>9</pre>`,
};

export const leetHub = (slug, body) => `<h2><a href="https://leetcode.com/problems/${slug}">${slug}</a></h2>${body}`;

export const example = (input, output) =>
  `<pre><strong>Input:</strong> ${input}\n<strong>Output:</strong> ${output}\n</pre>`;

export function programmers(...rows) {
  const table = rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("\n")}</tr>`).join("\n");
  return `# [level 1] 더하기 - 1\n\n[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/1)\n
<table><tr><td>다른</td><td>표</td></tr></table><h5>입출력 예</h5>\n<table>${table}</table>`;
}
