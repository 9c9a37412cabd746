// @expect CE
console.log(/(?<a>.)(?<a>.)/);
