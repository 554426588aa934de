#include "adapters/scenario/environment_plan.hpp"
#include "adapters/scenario/read_parts.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_sources = 256;
constexpr std::size_t max_firings = 1000;  // Of smoke, and of flares.

template <class Source>
using Number = std::pair<std::string_view, double Source::*>;

constexpr std::array<Number<SmokeSource>, 11> smoke_numbers{{
    {"dry_yield", &SmokeSource::dry_yield},
    {"humid_yield", &SmokeSource::humid_yield},
    {"burst_mass", &SmokeSource::burst_mass},
    {"burst_heat", &SmokeSource::burst_heat},
    {"burn_mass", &SmokeSource::burn_mass},
    {"burn_time", &SmokeSource::burn_time},
    {"burn_heat", &SmokeSource::burn_heat},
    {"radius", &SmokeSource::radius},
    {"settling", &SmokeSource::settling},
    {"lifetime", &SmokeSource::lifetime},
    {"flame", &SmokeSource::flame},
}};

constexpr std::array<Number<FlareRound>, 5> flare_numbers{{
    {"intensity", &FlareRound::intensity},
    {"burn_time", &FlareRound::burn_time},
    {"descent", &FlareRound::descent},
    {"cone", &FlareRound::cone},
    {"height", &FlareRound::height},
}};

void read_own(const Value& table, SmokeSource& source) {
  for (const auto& [key, member] : smoke_numbers) assign(source.*member, table[key].any_number());
  for (std::size_t band = 0; band < band_count; ++band)
    assign(source.extinction.at(band), table["extinction"][band_names.at(band)].any_number());
  assign(source.is_dust, table["is_dust"].flag());
}

void read_own(const Value& table, FlareRound& round) {
  for (const auto& [key, member] : flare_numbers) assign(round.*member, table[key].any_number());
  assign(round.is_flash, table["is_flash"].flag());
}

/// The standard sources, and the scenario's own.
template <class Source>
std::vector<Source> read_sources(const Value& list, std::string_view kind, std::span<const Source> standard) {
  std::vector<Source> sources(standard.begin(), standard.end());
  for (const Value& table : list.list(0, max_sources)) {
    Source source = named(table["like"], kind, sources).value_or(Source{});
    assign(source.name, table["name"].required().text());
    read_own(table, source);
    std::size_t channel = 0;
    for (const Value& value : table["colour"].list(3, 3))
      assign(source.colour.at(channel++), value.number({0, 1}));
    if (const Status valid = validate(source); !valid) table.refuse({"is refused: ", valid.error().message});
    define(sources, source);
  }
  return sources;
}

Firing read_firing(const Value& table, const std::string& kind, double height, Cast& cast, double duration) {
  Firing firing{cast.role(table, kind), cast.time(table)};
  firing.until = table["until"].number({firing.time, duration});
  assign(height, table["height"].number({0, 2e4}));
  firing.release.at = with_z(cast.place(table["at"]), height);
  assign(firing.release.amount, table["amount"].number({0.001, 1000}));
  assign(firing.release.age, table["age"].number({0, 86'400}));
  return firing;
}

}  // namespace

void read_firings(const Value& top, Cast& cast, double duration, EnvironmentPlan& plan) {
  const auto sources = read_sources(top["smoke_source"], "source of smoke", standard_smoke_sources());
  for (const Value& table : top["smoke"].list(0, max_firings)) {
    Firing& firing = plan.firings.emplace_back(read_firing(table, "smoke", 0, cast, duration));
    firing.release.source =
        named(table["source"].required(), "source of smoke", sources).value_or(SmokeSource{});
  }
  const auto rounds = read_sources(top["flare_round"], "flare round", standard_flare_rounds());
  for (const Value& table : top["flare"].list(0, max_firings)) {
    const FlareRound round = named(table["round"].required(), "flare round", rounds).value_or(FlareRound{});
    Firing& firing = plan.firings.emplace_back(read_firing(table, "flare", round.height, cast, duration));
    firing.release.source = round;
    if (const auto parts = table["velocity"].list(3, 3); !parts.empty()) {
      const auto part = [&](std::size_t i) { return parts[i].number({-1000, 1000}).value_or(0); };
      firing.release.velocity = {part(0), part(1), part(2)};
    }
  }
}

}  // namespace dtc::scenario
