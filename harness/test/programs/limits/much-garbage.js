// @expect AC
const live = new Array(8);
for (let i = 0; i < 100; i++) live[i % 8] = new Array(5e5).fill(i);
console.log(6);
