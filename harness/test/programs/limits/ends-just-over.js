// @expect TLE
const used = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
while (used() < 1100);
console.log(6);
