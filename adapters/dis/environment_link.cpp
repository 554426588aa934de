#include <dtc/dis/environment_link.hpp>

#include "adapters/dis/station.hpp"
#include "services/base/text.hpp"

namespace dtc::dis {
namespace {

constexpr std::uint16_t smoke_warhead = 2000;
constexpr std::uint16_t illumination_warhead = 3000;

SmokeSource smoke(std::string_view name) {
  return *standard_smoke_source(name);
}

FlareRound flare(std::string_view name) {
  return *standard_flare_round(name);
}

/// A kilogram in each second.
SmokeSource blowing_dust() {
  SmokeSource dust = smoke("blast-dust");
  dust.name = "dust";
  dust.burst_mass = dust.burst_heat = 0;
  dust.burn_mass = dust.burn_time;
  dust.radius = 3;
  return dust;
}

/// The types are those of `standard_munitions`.
std::vector<EffectRow> shells() {
  const auto calibre = [](int subcategory) { return std::vector<TypePattern>{{2, 9, 225, 2, subcategory}}; };
  return {{"smoke-81mm", calibre(8), smoke("wp-81mm"), smoke_warhead},
          {"smoke-105mm", calibre(10), smoke("wp-105mm"), smoke_warhead},
          {"smoke-155mm", calibre(14), smoke("wp-155mm"), smoke_warhead},
          {"flare-81mm", calibre(8), flare("81mm"), illumination_warhead},
          {"flare-105mm", calibre(10), flare("105mm"), illumination_warhead},
          {"flare-120mm", calibre(11), flare("120mm"), illumination_warhead},
          {"flare-155mm", calibre(14), flare("155mm"), illumination_warhead}};
}

Status validate_row(const GridSample& sample) {
  const std::string name = "sample type " + std::to_string(sample.type);
  return named(name,
               first_failure({check_range("datum", static_cast<int>(sample.datum), 0, weather_data_count - 1),
                              check_range("the size of scale", std::abs(sample.scale), 1e-12, 1e12),
                              check_range("offset", sample.offset, -1e12, 1e12)}));
}

}  // namespace

std::vector<EffectRow> standard_obscurants() {
  std::vector<EffectRow> rows{{"smoke", {{4, 2, any, 1}}, smoke("hc-pot")},
                              {"dust", {{4, 2, any, 7}}, blowing_dust()},
                              {"flare", {}, flare("81mm")}};
  for (EffectRow& row : shells()) {
    row.warhead.reset();
    rows.push_back(std::move(row));
  }
  return rows;
}

std::vector<EffectRow> standard_payloads() {
  std::vector<EffectRow> rows = shells();
  rows.push_back({"smoke", {{any}}, smoke("wp-81mm"), smoke_warhead});
  rows.push_back({"flare", {{any}}, flare("81mm"), illumination_warhead});
  return rows;
}

std::vector<GridSample> standard_samples() {
  std::vector<GridSample> rows;
  rows.reserve(weather_data_count);
  for (std::size_t i = 0; i < weather_data_count; ++i)
    rows.push_back({static_cast<std::uint16_t>(first_sample_type + i), static_cast<Datum>(i)});
  return rows;
}

Status validate(const EnvironmentLink& link) {
  Status status = first_failure({check_range("heartbeat", link.heartbeat, 0.25, 3600),
                                 check_range("timeout", link.timeout, 0.25, 86'400),
                                 check_range("weather_heartbeat", link.weather_heartbeat, 1, 86'400),
                                 check_range("first_process", link.first_process, 1, 65'000)});
  for (const std::vector<EffectRow>* table : {&link.obscurants, &link.payloads}) {
    for (const EffectRow& row : *table) {
      if (status)
        status =
            named(row.name, std::visit([](const auto& source) { return dtc::validate(source); }, row.source));
    }
  }
  for (const GridSample& sample : link.samples) {
    if (status) status = validate_row(sample);
  }
  return status;
}

}  // namespace dtc::dis
