// The same idea as reference.ts.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

int main() {
  int count, length;
  if (std::scanf("%d %d", &count, &length) != 2) return 1;
  std::vector<std::pair<int, int>> rod;
  int leftward = 0, longest_left = 0, longest_right = 0;
  for (int place = 1, ant; place <= count && std::scanf("%d", &ant) == 1; place++) {
    rod.emplace_back(std::abs(ant), place);
    if (ant < 0) leftward++, longest_left = std::max(longest_left, -ant);
    else longest_right = std::max(longest_right, length - ant);
  }
  std::sort(rod.begin(), rod.end());
  int last = rod[longest_left > longest_right ? leftward - 1 : leftward].second;
  std::printf("%d %d\n", last, std::max(longest_left, longest_right));
}
