#include "services/base/index_map.hpp"

#include <map>

#include "services/base/warming.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

struct Place {
  std::int32_t x;
  std::int32_t y;
  friend auto operator<=>(const Place&, const Place&) = default;
};

TEST_CASE("an index map holds what std::map does, through any adding and erasing") {
  for (const unsigned seed : chosen_seeds(20)) {
    INFO("seed ", seed);
    Dice dice(seed);
    const double side = dice(1, 12);
    IndexMap<Place, int> ours;
    std::map<Place, int> theirs;
    int wrong = 0;
    for (int turn = 0; turn < 2000; ++turn) {
      const Place place{static_cast<std::int32_t>(dice(-side, side)),
                        static_cast<std::int32_t>(dice(-side, side))};
      const int* found = ours.find(place);
      wrong += (found ? *found : -1) == (theirs.contains(place) ? theirs[place] : -1) ? 0 : 1;
      if (found) {
        ours.erase(place);
        theirs.erase(place);
      } else {
        theirs[place] = ours.add(place, turn);
      }
    }
    CHECK(wrong == 0);
    std::map<Place, int> listed;
    ours.for_each([&](Place place, int value) { listed[place] = value; });
    CHECK((listed == theirs));
    CHECK(ours.size() == theirs.size());
  }
}

TEST_CASE("each item is warmed in every stage in turn, with others in between, and then worked on") {
  std::string order;
  for_each_warmed(
      3, 2,
      [&](std::size_t i, int stage) {
        order += {static_cast<char>('a' + stage), static_cast<char>('0' + i), ' '};
      },
      [&](std::size_t i) { order += {'W', static_cast<char>('0' + i), ' '}; });
  CHECK(order == "a0 a1 b0 a2 b1 W0 b2 W1 W2 ");
}

}  // namespace
}  // namespace dtc::test
