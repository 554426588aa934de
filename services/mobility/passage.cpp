#include "services/mobility/passage.hpp"

#include "services/base/curves.hpp"
#include "services/mobility/cover.hpp"
#include "services/mobility/relief.hpp"
#include "services/mobility/seaway.hpp"
#include "services/mobility/waterway.hpp"
#include "services/mobility/wintering.hpp"

namespace dtc::mobility {
namespace {

constexpr double deep_loose = 0.1;  // m of loose soil that hide what is below.

Status find_footings(const Landscape& land, const Mover& mover, std::span<Station> stations) {
  std::vector<Vec2> places;
  places.reserve(stations.size());
  for (const Station& station : stations) places.push_back(station.at);
  std::vector<Condition> conditions;
  if (Status status = land.conditions(places, conditions); !status) return status;
  const auto key = [&](std::size_t i) {
    return std::tuple(stations[i].soil, stations[i].loose > deep_loose, conditions[i].wetness,
                      conditions[i].frost_depth);
  };
  for (std::size_t i = 0; i < stations.size(); ++i) {
    Station& station = stations[i];
    station.stand = station.lane = station.at;
    station.condition = conditions[i];
    station.footing =
        i > 0 && key(i) == key(i - 1) ? stations[i - 1].footing : soil_footing(land, mover, station, 0);
  }
  return {};
}

Incline incline_between(const Station& a, const Station& b) {
  const double run = length(b.at - a.at);
  const double rise = b.base - a.base;
  // Snow may ease a slope by filling a hollow. Its banks hinder by their depth alone.
  const double over_snow = rise + (b.bed - a.bed);
  // A road is built level across, even where the terrain is too coarse to show that.
  return {.along = (std::abs(over_snow) < std::abs(rise) ? over_snow : rise) / run,
          .across = a.road && b.road ? 0 : cross(b.at - a.at, a.gradient + b.gradient) / (2 * run),
          .limit = std::min(a.footing.max_slope, b.footing.max_slope)};
}

void assess_ground(const Mover& mover, Relief& relief, const Station& a, const Station& b, Passage& passage) {
  const bool on_bridge = a.bridge && b.bridge;
  if (!on_bridge && std::isnan(a.base + b.base)) return passage.close(Hindrance::no_ground);
  if (a.footing.max_slope < 0) return passage.close(a.footing.stuck_in);
  if (b.footing.max_slope < 0) return passage.close(b.footing.stuck_in);
  if (on_bridge) return;
  const Incline incline = incline_between(a, b);
  passage.slope = incline.along;
  if (relief.is_rough({a.at, b.at})) return relief.assess({a.at, b.at}, incline, passage);
  if (std::abs(incline.along) > incline.limit) passage.close(Hindrance::slope);
  if (std::abs(incline.across) > mover.max_side_slope) passage.close(Hindrance::side_slope);
}

Status assess_snowy_ground(const Landscape& land, const Mover& mover, Relief& relief, Wintering& winter,
                           std::span<const Station> stations, std::span<Passage> passages) {
  std::vector<std::pair<Passage*, Passage>> blocked;  // Each with what it was before.
  std::vector<Box2> boxes;
  for (Passage& passage : passages) {
    if (passage.hindrance != Hindrance::none) continue;
    const Station& a = stations[passage.a];
    const Station& b = stations[passage.b];
    const Passage open = passage;
    if (!a.bridge || !b.bridge) {
      const auto grip = [](const Station& station) {
        return station.footing.is_wintry ? station.footing.grip : infinity;
      };
      const Incline incline = incline_between(a, b);
      if (incline.limit >= 0 && std::abs(incline.across) > std::min(grip(a), grip(b))) {
        passage.close(Hindrance::side_slope);
        continue;
      }
    }
    assess_ground(mover, relief, a, b, passage);
    const Hindrance cause = passage.hindrance;
    const bool by_relief =
        cause == Hindrance::step || cause == Hindrance::gap || cause == Hindrance::side_slope;
    if (!by_relief || !relief.is_rough({a.at, b.at})) continue;
    blocked.emplace_back(&passage, open);
    boxes.push_back(
        padded(bounds(Segment{a.at, b.at}), land.settings.node_spacing / 2 + mover.gap + mover.width / 2));
  }
  // Steps and gaps that the snow has filled.
  if (Status status = winter.read_finely(boxes); !status) return status;
  relief.cover([&](Vec2 place) { return winter.bearing_height(place); });
  for (auto& [passage, again] : blocked) {
    assess_ground(mover, relief, stations[again.a], stations[again.b], again);
    if (again.hindrance == Hindrance::none) *passage = again;
  }
  return {};
}

Status assess_afloat(const Landscape& land, const Mover& boat, const Box2& box,
                     std::vector<Station>& stations, std::span<Passage> passages) {
  for (Station& station : stations) station.stand = station.lane = station.at;
  if (Status status = assess_waterways(land, boat, box, stations, passages); !status) return status;
  if (land.winter.has_rules) {
    Wintering winter(land, boat, stations);
    if (Status status = winter.settle(passages); !status) return status;
    for (Passage& passage : passages) {
      if (passage.hindrance == Hindrance::none && winter.meets_ice(passage)) passage.close(Hindrance::ice);
    }
  }
  return assess_cover(land, boat, box, land.features.index().find(box), stations, passages, nullptr);
}

/// A chain of stations along part of a stretch.
Result<std::vector<Station>> stations_along(const Landscape& land, Vec2 from, Vec2 step, std::size_t count) {
  const double spacing = land.settings.node_spacing;
  const std::array<Vec2, 5> star{{{0, 0}, {-spacing, 0}, {spacing, 0}, {0, -spacing}, {0, spacing}}};
  std::vector<Vec2> places;
  for (std::size_t i = 0; i < count; ++i) {
    for (const Vec2 offset : star) places.push_back(from + step * static_cast<double>(i) + offset);
  }
  std::vector<GroundSample> samples;
  if (const Status status = land.samples(places, samples); !status) return status.error();
  std::vector<Station> stations;
  for (std::size_t i = 0; i < places.size(); i += star.size()) {
    const auto base = [&](std::size_t k) { return samples[i + k].height - samples[i + k].change; };
    stations.push_back(
        {places[i],
         base(0),
         {slope_across(base(1), base(0), base(2), spacing), slope_across(base(3), base(0), base(4), spacing)},
         samples[i].soil,
         samples[i].loose,
         samples[i].compaction});
  }
  return stations;
}

}  // namespace

Footing soil_footing(const Landscape& land, const Mover& mover, const Station& station, double bed) {
  return footing_on_soil(mover, land.ground.soils()[station.soil], station.condition,
                         station.loose > deep_loose, bed);
}

double reach_of(const Mover& mover, const MobilitySettings& settings) {
  return settings.node_spacing + mover.gap + mover.width + settings.base_step;
}

Status assess(Landscape& land, const Mover& mover, std::vector<Station>& stations,
              std::span<Passage> passages, bool nodes) {
  Box2 box = nowhere;
  for (const Station& station : stations) box = joined(box, station.at);
  box = padded(box, reach_of(mover, land.settings));
  if (Status status = land.features.fetch(box); !status) return status;
  if (mover.gait == Gait::afloat) return assess_afloat(land, mover, box, stations, passages);
  if (Status status = find_footings(land, mover, stations); !status) return status;
  Relief relief(mover, land.settings.node_spacing);
  if (Status status = relief.read(land, box); !status) return status;
  const std::vector<const Feature*> features = land.features.index().find(box);
  place_stations(land, mover, box, features, stations, nodes);
  if (land.winter.has_rules) {
    Wintering winter(land, mover, stations);
    Status status = nodes ? winter.find_trails() : Status{};
    if (status) status = winter.settle(passages);
    if (status) status = assess_cover(land, mover, box, features, stations, passages, &winter);
    if (status) status = assess_fords(land, mover, stations, passages);
    if (!status) return status;
    winter.follow_ruts(passages);
    return assess_snowy_ground(land, mover, relief, winter, stations, passages);
  }
  if (Status status = assess_cover(land, mover, box, features, stations, passages, nullptr); !status)
    return status;
  if (Status status = assess_fords(land, mover, stations, passages); !status) return status;
  for (Passage& passage : passages) {
    if (passage.hindrance != Hindrance::none) continue;
    assess_ground(mover, relief, stations[passage.a], stations[passage.b], passage);
  }
  return {};
}

Going going_over(const Mover& mover, std::span<const Station> stations, const Passage& passage,
                 bool backwards, double fatigue) {
  const double slope = backwards ? -passage.slope : passage.slope;
  double pace = 0;
  double energy = 0;
  for (const std::uint32_t end : {passage.a, passage.b}) {
    const Footing& footing = stations[end].footing;
    const double speed = speed_on(mover, footing, slope, fatigue);
    pace += 1 / speed;
    if (mover.gait == Gait::feet) {
      energy += metabolic_rate(mover, speed * std::sqrt(1 + square(slope)), slope, footing.terrain) / speed;
    }
  }
  // What slows a walker takes the same effort for longer.
  return {Hindrance::none, passage.ease * 2 / pace, energy / pace};
}

Result<Going> going_along(Landscape& land, const Mover& mover, const Stretch& stretch) {
  const double run = length(stretch.to - stretch.from);
  const auto count = static_cast<std::uint32_t>(std::ceil(run / land.settings.node_spacing));
  const Vec2 step = (stretch.to - stretch.from) * (1.0 / count);
  double time = 0;
  double energy = 0;
  for (std::uint32_t first = 0; first < count; first += square_side) {
    std::vector<Passage> passages(std::min<std::uint32_t>(square_side, count - first));
    for (std::uint32_t i = 0; i < passages.size(); ++i) passages[i] = {i, i + 1};
    Result<std::vector<Station>> stations =
        stations_along(land, stretch.from + step * first, step, passages.size() + 1);
    if (!stations) return stations.error();
    if (const Status status = assess(land, mover, *stations, passages, false); !status) return status.error();
    for (const Passage& passage : passages) {
      if (passage.hindrance != Hindrance::none) return Going{passage.hindrance};
      const Going going = going_over(mover, *stations, passage, false, stretch.fatigue);
      time += run / count / going.speed;
      energy += run / count / going.speed * going.power;
    }
  }
  return Going{Hindrance::none, run / time, energy / time};
}

}  // namespace dtc::mobility
