#define SIX 6
