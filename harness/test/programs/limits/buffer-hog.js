// @expect MLE
const kept = [];
for (let i = 0; i < 200; i++) kept.push(Buffer.alloc(1e7, 1));
