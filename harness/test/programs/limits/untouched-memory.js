// @expect AC
const sparse = new Uint8Array(2e9);
console.log(6 + sparse[5]);
