// @expect AC
for (let i = 0; i < 200; i++) require("fs").appendFileSync("/dev/stderr", "x".repeat(1e5));
console.log(6);
