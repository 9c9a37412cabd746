// @expect AC
console.log(process.env.SECRET_OF_THE_TEST || !/UTF-8/.test(process.env.LANG) ? 0 : 6);
