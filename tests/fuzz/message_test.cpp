#include <doctest/doctest.h>

#include "tests/fuzz/message_target.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

TEST_CASE("no damage to a message with a good checksum breaks a core") {
  const std::vector<std::string> inputs = seed_inputs();
  for (const std::string& input : inputs) REQUIRE(feed(input) > 0);

  std::size_t accepted = 0;
  const std::vector<unsigned> all = chosen_seeds(1500);
  for (const unsigned seed : all) {
    CAPTURE(seed);
    Dice dice(seed);
    const auto below = [&](std::size_t count) {
      return static_cast<std::size_t>(dice(0, static_cast<double>(count)));
    };
    const auto damage = [&](std::string& bytes) {
      const std::size_t at = below(bytes.size());
      bytes.replace(at, dice.one_in(8) ? below(20) : 1, dice.one_in(8) ? below(10) : 1,
                    static_cast<char>(below(256)));
    };
    std::string input = inputs[below(inputs.size())];
    mutate_note(input, seed, damage);
    if (dice.one_in(2)) damage(input);
    if (dice.one_in(4)) input.append(message_separator).append(inputs[below(inputs.size())]);
    CHECK_NOTHROW(accepted += feed(input) > 0 ? 1 : 0);
  }
  CHECK(accepted >= all.size() / 4);
}

}  // namespace
}  // namespace dtc::test
