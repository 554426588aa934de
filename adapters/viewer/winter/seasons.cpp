#include "adapters/viewer/winter/seasons.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dtc::viewer {
namespace {

constexpr double gentle_rise = 0.02;  // m in one step.

/// The line of a key that comes before any region, or nothing. The core gives its rules without indents.
std::string_view world_rule(std::string_view rules, std::string_view key) {
  while (!rules.empty() && !rules.starts_with("[[")) {
    const std::string_view line = rules.substr(0, rules.find('\n'));
    if (line.substr(0, line.find_first_of("= \t")) == key) return line;
    rules.remove_prefix(std::min(line.size() + 1, rules.size()));
  }
  return {};
}

}  // namespace

Status Seasons::turn(Core& core, const SetWinter& request) {
  const bool was_on = core.winter().has_rules;
  if (!request.on) {
    if (!was_on) return {};
    if (Result<std::string> rules = core.snow_rules()) rules_ = *std::move(rules);
    return core.set_snow("");
  }
  Status status = was_on ? Status{} : core.set_snow(rules_);
  const Winter now = core.winter();
  if (status && request.depth && *request.depth != now.depth)
    status = core.add_snow(*request.depth - now.depth);
  return status;
}

bool Seasons::has_jumped(const Core& core) {
  const Winter before = std::exchange(last_, core.winter());
  return std::abs(last_.depth - before.depth) > gentle_rise || (last_.ice > 0) != (before.ice > 0);
}

Status lay_first_snow(const scenario::Scenario& script, Core& core) {
  const std::string* rules = script.first_snow_rules();
  return rules ? core.set_snow(*rules) : Status{};
}

Wintry wintry(const Core& core) {
  const Result<std::string> rules = core.snow_rules();
  const std::string_view plough = rules ? world_rule(*rules, "plough") : "";
  const auto says = [&](std::string_view word) { return plough.find(word) != std::string_view::npos; };
  return {core.winter(), says("none") ? "none" : says("all") ? "all" : "paved"};
}

}  // namespace dtc::viewer
