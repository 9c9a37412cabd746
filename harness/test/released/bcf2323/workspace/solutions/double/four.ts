// @expect WA
console.log(4);
