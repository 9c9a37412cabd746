// @expect CE
const 값: number = 1;
console.log(값 +);
