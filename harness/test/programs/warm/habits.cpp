// The first word of the input picks a habit, so all that comes before it is part of the checkpoint.
#include <iostream>
#include <vector>

std::vector<int> table(1000000, 1);
struct Greeter {
  Greeter() {
    std::ios::sync_with_stdio(false);
    std::cout << "hello" << std::endl;
  }
  ~Greeter() { std::cout << "goodbye\n"; }
} greeter;

int main() {
  std::string habit;
  std::cin >> habit;
  if (habit == "echo")
    for (double number; std::cin >> number;) std::cout << number / 3 << std::endl;
  if (habit == "state") {
    static int calls = 0;
    std::cout << 255 << ' ' << calls++ << ' ' << table[500000]++ << std::hex << '\n';
  }
  if (habit == "grows") {
    for (int at = 0; at < 1000; at++) table.push_back(table[at * 1000]++);
    std::cout << table.size() << ' ' << table.back() << '\n';
  }
  if (habit == "exit") std::exit(0);
  if (habit == "caught") {
    try {
      table.at(table.size());
    } catch (const std::exception &error) {
      std::cout << error.what() << '\n';
    }
  }
  if (habit == "thrown") table.at(table.size());
  if (habit == "bad_alloc") {
    std::cerr << std::string(2000, '.');
    table.reserve(1L << 45);
  }
  if (habit == "dangling") {
    volatile int &first = table[5000];
    table.push_back(1);
    std::cout << first << '\n';
  }
}
