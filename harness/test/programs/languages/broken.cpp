// @expect CE
int main() { return x; }
