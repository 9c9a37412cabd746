process.stdin.once("data", (line) => {
  console.log(2 * Number(line));
  process.exit();
});
