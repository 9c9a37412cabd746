// @expect MLE
const kept = [];
for (let i = 0; i < 4000; i++) kept.push(new Array(1e5).fill(i));
