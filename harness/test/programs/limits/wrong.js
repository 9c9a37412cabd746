// @expect WA
console.log(7);
