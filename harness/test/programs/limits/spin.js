// @expect TLE
for (;;);
