// @expect OLE
#include <stdio.h>
int main(void) { for (;;) puts("6666666666666666666666666666666666666666"); }
