// @expect WA
process.stdout.write(Buffer.from([0, 255, 27, 91, 50, 74]));
