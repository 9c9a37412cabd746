// @expect RE
console.log(6);
process.exitCode = 3;
