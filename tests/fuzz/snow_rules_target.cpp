#include "services/snow/rules.hpp"
#include "tests/fuzz/target.hpp"

namespace dtc::test {
namespace {

constexpr const char* seed = R"([snow]
depth = 0.3  # m
season = 'spring'
banks = false
seed = 7
ice = "solid"
freeze = [1, 2,]
[[region]]
box = [[0, 0], [1e3, 1_000]]
plough = "all"
[[snow.region]]
polygon = [[0, 0],
  [5, 0], [0, 5]]
blend = 2
)";

std::size_t feed(std::string_view input) {
  const Result<SnowRules> rules = read_snow_rules(input);
  if (!rules) {
    expect(rules.error().message.starts_with("line "), "a fault names no line");
    return 0;
  }
  const Result<SnowRules> again = read_snow_rules(rules->text);
  expect(again && again->text == rules->text && again->depth == rules->depth &&
             again->regions.size() == rules->regions.size(),
         "sound rules do not read back from their own text");
  return 1;
}

}  // namespace

FuzzTarget fuzz_target() {
  return {.seeds = {seed}, .feed = feed, .wounds = 2};
}

}  // namespace dtc::test
