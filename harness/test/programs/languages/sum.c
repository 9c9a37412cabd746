// @expect AC
#include <math.h>
#include <stdio.h>
int main(void) { int n, x, s = 0; scanf("%d", &n); while (n-- && scanf("%d", &x)) s += x; printf("%d\n", (int)round(cbrt(1.0 * s * s * s))); }
