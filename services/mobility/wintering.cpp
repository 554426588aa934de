#include "services/mobility/wintering.hpp"

namespace dtc::mobility {
namespace {

constexpr double hair_of_rise = 1e-3;  // m

/// Where to ask for the ice of a way that meets some water, but has neither end in it.
Vec2 place_in(const Footprint& water, const Segment& way) {
  for (const double share : {0.5, 0.25, 0.75, 0.125, 0.375, 0.625, 0.875}) {
    const Vec2 place = way.from + (way.to - way.from) * share;
    if (water.touches({place, place}, 0)) return place;
  }
  const Vec2 middle = (way.from + way.to) * 0.5;
  return nearest_on(water.nearest_side(middle), middle);
}

}  // namespace

bool Wintering::is_near_change(Vec2 place) const {
  // Half a diagonal passage, and the mover's side.
  const Box2 box = around(place, 0.71 * land_.settings.node_spacing + mover_.width / 2);
  const GridPoint first = land_.node_at(box.min);
  const GridPoint last = land_.node_at(box.max);
  if (is_empty(land_.changed_within(padded(box, land_.settings.node_spacing)))) return false;
  for (std::int32_t y = first.y; y <= last.y; ++y) {
    for (std::int32_t x = first.x; x <= last.x; ++x) {
      if (land_.has_changed({x, y})) return true;
    }
  }
  return false;
}

Status Wintering::find_trails() {
  std::vector<Station*> near;
  for (Station& station : stations_) {
    if (station.stand != station.at || !is_near_change(station.at)) continue;
    near.push_back(&station);
    snow_.want(around(station.at, trail_reach(mover_, snow_)), false);
    snow_.want(around(station.lane, half_gauge(mover_)), false);
  }
  if (Status status = snow_.read(); !status) return status;
  const auto sinkage = [&](Vec2 at, Vec2 ahead) {
    const Lying snow = snow_along(mover_, snow_, {at, at}, ahead);
    return snow.depth - bed_of(snow);
  };
  for (Station* station : near) {
    const std::optional<Trail> trail = find_trail(mover_, snow_, station->at);
    // A hole in the ice is no trail, and a rut beside a ploughed road is no better than the road.
    if (!trail || (snow_[station->at].ice_load > 0 && snow_[trail->at].ice_load == 0)) continue;
    if (station->road && sinkage(station->lane, station->ahead) < sinkage(trail->at, trail->ahead) + 0.02)
      continue;
    station->stand = station->lane = trail->at;
    station->ahead = trail->ahead;
    station->trail = true;
  }
  return {};
}

double Wintering::bed_of(const Lying& snow) const {
  if (snow != last_bed_.first) last_bed_ = {snow, bed_under(mover_, snow)};
  return last_bed_.second;
}

Footing Wintering::footing_at(std::size_t station, const Lying& snow) const {
  const Underfoot& underfoot = underfoot_[station];
  const double bed = bed_of(snow);
  const Footing below = stations_[station].road ? underfoot.road
                        : underfoot.on_ice      ? footing_on_ice(mover_)
                                                : soil_footing(land_, mover_, stations_[station], bed);
  return footing_on_snow(mover_, below, snow, bed, land_.winter.always_crawl);
}

Status Wintering::settle(std::span<Passage> passages) {
  std::vector<Vec2> places;
  places.reserve(stations_.size());
  for (const Station& station : stations_) places.push_back(station.lane);
  std::vector<SnowSample> samples;
  if (Status status = land_.snow(places, samples); !status) return status;
  underfoot_.resize(stations_.size());
  for (std::size_t i = 0; i < stations_.size(); ++i) {
    Station& station = stations_[i];
    const SnowSample& sample = samples[i];
    Underfoot& underfoot = underfoot_[i];
    underfoot = {
        .disturbed = is_near_change(station.at), .ice_load = ice_load_of(sample), .road = station.footing};
    if (mover_.gait == Gait::afloat) continue;
    underfoot.on_ice = !station.road && underfoot.ice_load >= weight_of(mover_);
    underfoot.sinks = !station.road && !underfoot.on_ice && underfoot.ice_load > 0;
    if (underfoot.sinks) {
      if (sample.ice_rise > mover_.fording) station.footing = {.max_slope = -1, .stuck_in = Hindrance::ice};
      continue;
    }
    // From the ground up to the water's surface, which a hole in the ice has too.
    const double rise = sample.original_height - sample.original_depth - station.base;
    if (underfoot.on_ice && sample.ice_rise > hair_of_rise) {
      station.base += rise;
      station.gradient = {};
      station.bridge = true;
    } else if (station.lane == station.at && !station.road && rise > std::max(mover_.fording, hair_of_rise)) {
      underfoot.sinks = true;
      station.footing = {.max_slope = -1, .stuck_in = Hindrance::water};
      continue;
    }
    station.bed = bed_of({sample.depth, sample.mass});
    station.footing = footing_at(i, {sample.depth, sample.mass});
  }
  for (const Passage& passage : passages) {
    if (!is_disturbed(passage)) continue;
    snow_.want(
        padded(bounds(Segment{stations_[passage.a].lane, stations_[passage.b].lane}), mover_.width / 2),
        false);
  }
  return snow_.read();
}

bool Wintering::any_spot(const Passage& passage, auto test) const {
  if (!is_disturbed(passage)) return false;
  const Vec2 from = stations_[passage.a].lane;
  const Vec2 way = stations_[passage.b].lane - from;
  const int count = 1 + static_cast<int>(length(way) / snow_.step());
  const Vec2 aside = left_of(way) * (0.4 * mover_.width / std::max(length(way), 1e-9));
  for (int i = 0; i <= count; ++i) {
    const Vec2 middle = from + way * (1.0 * i / count);
    if (test(snow_[middle]) || test(snow_[middle + aside]) || test(snow_[middle - aside])) return true;
  }
  return false;
}

Result<std::vector<double>> Wintering::ice_over(const Footprint& water,
                                                std::span<Passage* const> passages) const {
  const auto is_wet = [&](Vec2 place) { return water.touches({place, place}, 0); };
  std::vector<double> loads(passages.size(), infinity);
  std::vector<Vec2> places;
  std::vector<double*> asked;
  for (std::size_t i = 0; i < passages.size(); ++i) {
    const Passage& passage = *passages[i];
    bool known = false;
    for (const std::uint32_t end : {passage.a, passage.b}) {
      if (stations_[end].road || !is_wet(stations_[end].lane)) continue;
      known = true;
      loads[i] = std::min(loads[i], underfoot_[end].ice_load);
    }
    if (any_spot(passage, [&](const auto& spot) { return spot.ice_load == 0 && is_wet(spot.at); }))
      loads[i] = 0;
    if (known) continue;
    places.push_back(place_in(water, {stations_[passage.a].stand, stations_[passage.b].stand}));
    asked.push_back(&loads[i]);
  }
  std::vector<SnowSample> samples;
  if (const Status status = land_.snow(places, samples); !status) return status.error();
  for (std::size_t i = 0; i < asked.size(); ++i) *asked[i] = std::min(*asked[i], ice_load_of(samples[i]));
  return loads;
}

bool Wintering::meets_ice(const Passage& passage) const {
  return underfoot_[passage.a].ice_load > 0 || underfoot_[passage.b].ice_load > 0 ||
         any_spot(passage, [](const auto& spot) { return spot.ice_load > 0; });
}

void Wintering::follow_ruts(std::span<Passage> passages) {
  for (Passage& passage : passages) {
    if (passage.hindrance != Hindrance::none || !is_disturbed(passage)) continue;
    const Vec2 way = stations_[passage.b].lane - stations_[passage.a].lane;
    const Vec2 middle = stations_[passage.a].lane + way * 0.5;
    // Two nodes side by side on one trail are too near each other to tell its heading.
    const bool is_short = length(way) < 0.4 * land_.settings.node_spacing;
    for (std::uint32_t* end : {&passage.a, &passage.b}) {
      if (underfoot_[*end].sinks) continue;
      Station own = stations_[*end];
      const Vec2 ahead =
          is_short && own.ahead != Vec2{} ? own.ahead : way * (1 / std::max(length(way), 1e-9));
      own.footing = footing_at(*end, snow_along(mover_, snow_, {own.lane, middle}, ahead));
      *end = static_cast<std::uint32_t>(stations_.size());
      stations_.push_back(own);
    }
  }
}

Status Wintering::read_finely(std::span<const Box2> boxes) {
  for (const Box2& box : boxes) snow_.want(box, true);
  return snow_.read();
}

double Wintering::bearing_height(Vec2 place) const {
  const Snowscape::Spot& spot = snow_[place];
  if (spot.ice_load > 0 && spot.ice_load < weight_of(mover_)) return no_height;
  return spot.height - spot.snow.depth + bed_of(spot.snow);
}

}  // namespace dtc::mobility
