let text = "";
process.stdin.resume();
process.stdin.setEncoding("utf8");
process.stdin.on("data", (chunk) => (text += chunk));
process.stdin.on("end", () => setTimeout(() => require("fs").writeFileSync("/dev/stdout", text.split("\n")[1].split(" ").map(Number).reduce((a, b) => a + b, 0) + "\n"), 1));
