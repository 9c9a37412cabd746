// @expect MLE
#include <stdlib.h>
#include <string.h>
char *volatile kept;
int main(void) { for (int i = 0; i < 2000; i++) memset(kept = malloc(1 << 20), 1, 1 << 20); }
