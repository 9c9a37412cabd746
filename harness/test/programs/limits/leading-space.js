// @expect WA
console.log(" 6");
