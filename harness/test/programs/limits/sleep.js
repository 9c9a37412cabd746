// @expect TLE
setTimeout(() => console.log(6), 60_000);
