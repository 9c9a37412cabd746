// @expect AC
#include <cstdio>
#include "_six.h"
int depth(int n) { volatile int pad[8] = {n}; return n ? depth(n - 1) + (pad[0] > 0) : 0; }
int main() { std::printf("%d\n", depth(1000000) - 1000000 + SIX); }
