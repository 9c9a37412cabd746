// @expect AC
const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
console.log(depth(1e6) - 1e6 + 6);
