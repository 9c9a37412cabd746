// A class on one task: the fewest steps from S to G in a maze. Models wrote all of it, and planted the copies.

export const STARTER = `const input = require("fs").readFileSync(0, "utf8").split("\\n");
function readMaze() {
  const [height, width] = input[0].split(" ").map(Number);
  const cells = [];
  for (let row = 1; row <= height; row++) cells.push(input[row].trim().split(""));
  return { height, width, cells };
}
`;

const WRITTEN: Record<string, string> = {
  queue: `function locate(cells, letter) {
  for (let r = 0; r < cells.length; r++) {
    const c = cells[r].indexOf(letter);
    if (c >= 0) return [r, c];
  }
}
function search(maze, from) {
  const dist = maze.cells.map((row) => row.map(() => -1));
  const queue = [from];
  dist[from[0]][from[1]] = 0;
  while (queue.length > 0) {
    const [r, c] = queue.shift();
    for (const [dr, dc] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
      const nr = r + dr, nc = c + dc;
      if (nr < 0 || nc < 0 || nr >= maze.height || nc >= maze.width) continue;
      if (maze.cells[nr][nc] === "#" || dist[nr][nc] !== -1) continue;
      dist[nr][nc] = dist[r][c] + 1;
      queue.push([nr, nc]);
    }
  }
  return dist;
}
const maze = readMaze();
const [gr, gc] = locate(maze.cells, "G");
console.log(search(maze, locate(maze.cells, "S"))[gr][gc]);`,

  arrays: `const { height, width, cells } = readMaze();
const dx = [1, -1, 0, 0];
const dy = [0, 0, 1, -1];
const visited = Array.from({ length: height }, () => Array(width).fill(false));
let q = [];
for (let i = 0; i < height; i++) {
  for (let j = 0; j < width; j++) {
    if (cells[i][j] === "S") {
      q.push([i, j, 0]);
      visited[i][j] = true;
    }
  }
}
let answer = -1;
while (q.length) {
  const [x, y, d] = q.shift();
  if (cells[x][y] === "G") {
    answer = d;
    break;
  }
  for (let k = 0; k < 4; k++) {
    const nx = x + dx[k];
    const ny = y + dy[k];
    if (nx >= 0 && nx < height && ny >= 0 && ny < width && !visited[nx][ny] && cells[nx][ny] !== "#") {
      visited[nx][ny] = true;
      q.push([nx, ny, d + 1]);
    }
  }
}
console.log(answer);`,

  objects: `function bfs(grid, n, m) {
  const dx = [-1, 0, 1, 0];
  const dy = [0, 1, 0, -1];
  const sy = grid.findIndex((line) => line.includes("S"));
  const todo = [{ y: sy, x: grid[sy].indexOf("S"), steps: 0 }];
  let head = 0;
  while (head < todo.length) {
    const now = todo[head++];
    for (let i = 0; i < 4; i++) {
      const y = now.y + dy[i];
      const x = now.x + dx[i];
      if (y < 0 || y >= n || x < 0 || x >= m) continue;
      if (grid[y][x] === "G") return now.steps + 1;
      if (grid[y][x] === ".") {
        grid[y][x] = "#";
        todo.push({ y, x, steps: now.steps + 1 });
      }
    }
  }
  return -1;
}
const data = readMaze();
console.log(bfs(data.cells, data.height, data.width));`,

  flat: `const { width, cells } = readMaze();
const text = cells.map((row) => row.join("") + "#").join("");
const steps = new Int32Array(text.length).fill(-1);
const order = [text.indexOf("S")];
steps[order[0]] = 0;
for (const at of order)
  for (const next of [at - 1, at + 1, at - width - 1, at + width + 1])
    if (steps[next] === -1 && text[next] !== "#") {
      steps[next] = steps[at] + 1;
      order.push(next);
    }
console.log(steps[text.indexOf("G")]);`,

  levels: `const key = (r, c) => r + "," + c;
const around = (r, c) => [[r - 1, c], [r + 1, c], [r, c - 1], [r, c + 1]];
function solve({ cells }) {
  let frontier = cells.flatMap((row, r) => row.flatMap((cell, c) => (cell === "S" ? [[r, c]] : [])));
  const seen = new Set(frontier.map(([r, c]) => key(r, c)));
  for (let level = 0; frontier.length > 0; level++) {
    if (frontier.some(([r, c]) => cells[r][c] === "G")) return level;
    frontier = frontier
      .flatMap(([r, c]) => around(r, c))
      .filter(([r, c]) => (cells[r]?.[c] ?? "#") !== "#" && !seen.has(key(r, c)) && seen.add(key(r, c)));
  }
  return -1;
}
console.log(solve(readMaze()));`,

  relaxing: `var maze = readMaze();
var best = [];
var goal;
for (var i = 0; i < maze.height; i++) {
  best[i] = [];
  for (var j = 0; j < maze.width; j++) {
    best[i][j] = maze.cells[i][j] == "S" ? 0 : Infinity;
    if (maze.cells[i][j] == "G") goal = { i: i, j: j };
  }
}
function get(i, j) {
  return best[i] === undefined || best[i][j] === undefined ? Infinity : best[i][j];
}
var changed = true;
while (changed) {
  changed = false;
  for (i = 0; i < maze.height; i++)
    for (j = 0; j < maze.width; j++) {
      var offer = Math.min(get(i - 1, j), get(i + 1, j), get(i, j - 1), get(i, j + 1)) + 1;
      if (maze.cells[i][j] != "#" && offer < best[i][j]) {
        best[i][j] = offer;
        changed = true;
      }
    }
}
console.log(isFinite(best[goal.i][goal.j]) ? best[goal.i][goal.j] : -1);`,

  recursive: `const m = readMaze();
const record = new Map();
let shortest = Infinity;
function walk(y, x, length) {
  if (!m.cells[y] || !m.cells[y][x] || m.cells[y][x] === "#") return;
  const id = y * m.width + x;
  if (record.has(id) && record.get(id) <= length) return;
  record.set(id, length);
  if (m.cells[y][x] === "G") shortest = Math.min(shortest, length);
  walk(y + 1, x, length + 1);
  walk(y - 1, x, length + 1);
  walk(y, x + 1, length + 1);
  walk(y, x - 1, length + 1);
}
m.cells.forEach((row, y) => {
  if (row.includes("S")) walk(y, row.indexOf("S"), 0);
});
console.log(shortest === Infinity ? -1 : shortest);`,

  graph: `class Graph {
  constructor(size) {
    this.edges = Array.from({ length: size }, () => []);
  }
  join(a, b) {
    this.edges[a].push(b);
    this.edges[b].push(a);
  }
  distance(source, target) {
    const known = { [source]: 0 };
    const waiting = [source];
    while (waiting.length !== 0 && !(target in known)) {
      const node = waiting.shift();
      this.edges[node].filter((other) => !(other in known)).forEach((other) => {
        known[other] = known[node] + 1;
        waiting.push(other);
      });
    }
    return known[target] ?? -1;
  }
}
const { width, cells } = readMaze();
const all = cells.flat();
const graph = new Graph(all.length);
all.forEach((cell, at) => {
  if (cell === "#") return;
  if (at % width > 0 && all[at - 1] !== "#") graph.join(at, at - 1);
  if (at >= width && all[at - width] !== "#") graph.join(at, at - width);
});
console.log(graph.distance(all.indexOf("S"), all.indexOf("G")));`,
};

const renamed = (source: string, names: Record<string, string>): string =>
  source.replace(/\b\w+\b/g, (word) => (Object.hasOwn(names, word) ? names[word]! : word));

const [locate, search] = WRITTEN.queue!.split(/(?=function search)/) as [string, string];

/** Each is named after its original, and then after its disguise. */
const COPIES: Record<string, string> = {
  "queue-reordered": renamed(`${search}\n${locate}`, { search: "explore", locate: "find", dist: "far", queue: "line" }),
  "arrays-renamed": renamed(WRITTEN.arrays!, { visited: "been", q: "pending", answer: "result", dx: "down" })
    .replaceAll("{\n", "{ // on we go\n\n")
    .replaceAll("const", "var"),
  "graph-padded": WRITTEN.graph!.replace(
    "const waiting",
    'if (source < 0) throw new Error("no start");\n    const waiting',
  ).replace(
    "const all =",
    "const started = Date.now();\nfunction unused(a) { return a.map((x) => x * 2).join(); }\nconst all =",
  ),
  "relaxing-edited": WRITTEN.relaxing!.replace(
    "var changed = true;\nwhile (changed) {",
    "for (var changed = true; changed; ) {",
  )
    .replace("offer < best[i][j]", "best[i][j] > offer")
    .replace("best[i] = [];", "best.push(new Array());"),
};

export const PLANTED = Object.keys(COPIES).map((copy) => [copy.split("-")[0]!, copy]);

export const MAZE_CLASS: Record<string, string> = Object.fromEntries(
  Object.entries({ ...WRITTEN, ...COPIES }).map(([id, source]) => [id, `${STARTER}${source}\n`]),
);
