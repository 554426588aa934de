// Runs a target briefly, with any compiler.

#include <doctest/doctest.h>

#include "tests/fuzz/target.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

std::string damaged_input(const FuzzTarget& target, unsigned seed) {
  Dice dice(seed);
  const auto below = [&](std::size_t count) {
    return static_cast<std::size_t>(dice(0, static_cast<double>(count)));
  };
  const auto damage = [&](std::string& bytes) {
    if (bytes.empty()) return;
    const std::size_t at = below(bytes.size());
    // One of its own bytes is more likely to make sense.
    const char byte = dice.one_in(2) ? bytes[below(bytes.size())] : static_cast<char>(below(256));
    const std::size_t lost = dice.one_in(8) ? below(20) : 1;
    bytes.replace(at, lost, dice.one_in(8) ? below(10) : 1, byte);
  };
  std::string input = target.seeds[below(target.seeds.size())];
  if (target.mutate_part) target.mutate_part(input, seed, damage);
  for (std::size_t wounds = below(target.wounds + 1); wounds > 0; --wounds) damage(input);
  if (dice.one_in(4)) input.append(target.separator).append(target.seeds[below(target.seeds.size())]);
  return input;
}

TEST_CASE("each seed is taken, and no damage to one breaks the reader") {
  const FuzzTarget target = fuzz_target();
  for (const std::string& input : target.seeds) REQUIRE(target.feed(input) > 0);

  std::size_t taken = 0;
  const std::vector<unsigned> all = chosen_seeds(target.rounds);
  for (const unsigned seed : all) {
    CAPTURE(seed);
    CHECK_NOTHROW(taken += target.feed(damaged_input(target, seed)) > 0 ? 1 : 0);
  }
  // Or else the damage would try only the first check.
  CHECK(taken >= all.size() / 4);
}

}  // namespace
}  // namespace dtc::test
