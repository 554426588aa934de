#include "services/mobility/cost_square.hpp"

#include "services/base/curves.hpp"
#include "services/mobility/passage.hpp"

namespace dtc::mobility {
namespace {

// The stations are a square's nodes and one ring more. Their gradients need the heights of a second ring.
constexpr int side = square_side + 2;
constexpr int wide = square_side + 4;

std::uint32_t station_of(GridPoint node) {
  return (node.y + 1) * side + node.x + 1;
}

/// The soil of the whole square, if samples a stride apart agree on it.
Result<std::optional<SoilId>> even_soil(const Landscape& land, GridPoint first) {
  std::vector<Vec2> places;
  const auto stride = static_cast<int>(land.settings.soil_stride);
  for (int y = 0; y <= square_side; y += stride) {
    for (int x = 0; x <= square_side; x += stride) places.push_back(land.place_of(first + GridPoint{x, y}));
  }
  std::vector<GroundSample> samples;
  if (const Status status = land.samples(places, samples); !status) return status.error();
  const bool even = std::ranges::all_of(samples, [&](const GroundSample& sample) {
    return sample.presence == Presence::ground && sample.soil == samples[0].soil;
  });
  return even ? std::optional(samples[0].soil) : std::nullopt;
}

Result<std::vector<Station>> stations_of(const Landscape& land, GridPoint first) {
  std::vector<Vec2> places;
  places.reserve(std::size_t{wide} * wide);
  for (int i = 0; i < wide * wide; ++i) {
    places.push_back(land.place_of(first + GridPoint{i % wide - 2, i / wide - 2}));
  }
  std::optional<SoilId> soil;
  if (land.settings.soil_stride > 1 && is_empty(land.changed_within({places.front(), places.back()}))) {
    const auto even = even_soil(land, first);
    if (!even) return even.error();
    soil = *even;
  }
  // A sample costs five heights.
  std::vector<double> base;
  std::vector<GroundSample> samples;
  if (const Status status = soil ? land.heights(places, base) : land.samples(places, samples); !status) {
    return status.error();
  }
  for (const GroundSample& sample : samples) base.push_back(sample.height - sample.change);

  const double spacing = land.settings.node_spacing;
  const GroundSample plain{.soil = soil.value_or(0)};
  std::vector<Station> stations;
  stations.reserve(std::size_t{side} * side);
  for (int k = 0; k < side * side; ++k) {
    const int i = (k / side + 1) * wide + k % side + 1;
    const GroundSample& sample = soil ? plain : samples[i];
    stations.push_back({places[i],
                        base[i],
                        {slope_across(base[i - 1], base[i], base[i + 1], spacing),
                         slope_across(base[i - wide], base[i], base[i + wide], spacing)},
                        sample.soil,
                        sample.loose,
                        sample.compaction});
  }
  return stations;
}

/// Every pair of neighbouring stations, once.
struct Weave {
  std::vector<Passage> passages;
  /// By station and heading: twice the passage's number, and one more if that runs the other way.
  std::vector<std::array<std::uint32_t, 8>> moves;
};

Weave weave() {
  Weave all;
  all.moves.resize(std::size_t{side} * side);
  for (int k = 0; k < side * side; ++k) {
    const GridPoint from{k % side - 1, k / side - 1};
    for (int heading = 0; heading < 4; ++heading) {
      const GridPoint to = from + headings[heading];
      if (to.x < -1 || to.x > square_side || to.y > square_side) continue;
      const auto move = static_cast<std::uint32_t>(2 * all.passages.size());
      all.moves[k][heading] = move;
      all.moves[station_of(to)][heading + 4] = move + 1;
      all.passages.push_back({station_of(from), station_of(to)});
    }
  }
  return all;
}

Status ask_host(const Landscape& land, MoverId id, std::span<const Station> stations,
                std::span<Passage> passages, std::span<double> costs) {
  std::vector<Movement> moves;
  moves.reserve(costs.size());
  for (const Passage& passage : passages) {
    const Station& a = stations[passage.a];
    const Station& b = stations[passage.b];
    moves.push_back({a.at, b.at, passage.hindrance, a.road && b.road, a.soil, a.loose, a.compaction});
    moves.push_back({b.at, a.at, passage.hindrance, a.road && b.road, b.soil, b.loose, b.compaction});
  }
  if (Status status = land.movement_cost(id, moves, costs); !status) return status;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (costs[i] == infinity || (costs[i] > 0 && costs[i] <= 1e12)) continue;
    return fail(ErrorCode::command_failed,
                {"the 'movement cost' command gave ", costs[i], " at ", moves[i].from,
                 ", where a cost is above 0 and at most 1e12, or infinite"});
  }
  for (std::size_t i = 0; i < passages.size(); ++i) {
    if (costs[2 * i] + costs[2 * i + 1] == infinity) {
      passages[i].close(Hindrance::host);
    } else {
      passages[i].hindrance = Hindrance::none;
    }
  }
  return {};
}

void fill(CostSquare& square, const Weave& woven, std::span<const Passage> passages,
          std::span<const double> costs) {
  const auto hindrance = [&](GridPoint node, int heading) {
    return passages[woven.moves[station_of(node)][heading] / 2].hindrance;
  };
  const auto around_corner = [&](GridPoint node, int one, int other) {
    const Hindrance first = hindrance(node, one);
    return first != Hindrance::none ? first : hindrance(node + headings[one], other);
  };
  for (int slot = 0; slot < square_nodes; ++slot) {
    const GridPoint node{slot % square_side, slot / square_side};
    for (int heading = 0; heading < 8; ++heading) {
      Hindrance cause = hindrance(node, heading);
      if (cause == Hindrance::none && heading % 2 == 1 &&
          around_corner(node, heading - 1, (heading + 1) % 8) != Hindrance::none) {
        cause = around_corner(node, (heading + 1) % 8, heading - 1);
      }
      square.nodes[slot].hindrance[heading] = cause;
      square.nodes[slot].cost[heading] =
          cause == Hindrance::none ? static_cast<float>(costs[woven.moves[station_of(node)][heading]])
                                   : closed;
    }
  }
  for (int border = 0; border < 4; ++border) {
    for (int i = 0; i + 1 < square_side; ++i) {
      const GridPoint beyond = border_node(border, i) + headings[std::size_t{2} * border];
      square.joined_beyond[border][i] = hindrance(beyond, border % 2 == 0 ? 2 : 0) == Hindrance::none;
    }
  }
}

}  // namespace

Result<std::shared_ptr<const CostSquare>> survey_square(Landscape& land, const Mover& mover, MoverId id,
                                                        GridPoint square) {
  static const Weave woven = weave();
  Result<std::vector<Station>> found = stations_of(land, {square.x * square_side, square.y * square_side});
  if (!found) return found.error();
  std::vector<Station>& stations = *found;
  std::vector<Passage> passages = woven.passages;
  if (const Status status = assess(land, mover, stations, passages, true); !status) return status.error();

  std::vector<double> costs(2 * passages.size(), infinity);
  for (std::size_t i = 0; i < passages.size(); ++i) {
    if (passages[i].hindrance != Hindrance::none) continue;
    const double run = run_between(stations[passages[i].a], stations[passages[i].b]);
    costs[2 * i] = run / going_over(mover, stations, passages[i], false, 0).speed;
    costs[2 * i + 1] = run / going_over(mover, stations, passages[i], true, 0).speed;
  }
  if (land.movement_cost) {
    if (const Status status = ask_host(land, id, stations, passages, costs); !status) return status.error();
  }

  auto result = std::make_shared<CostSquare>();
  fill(*result, woven, passages, costs);
  for (int slot = 0; slot < square_nodes; ++slot) {
    const Station& station = stations[station_of({slot % square_side, slot / square_side})];
    if (station.stand != station.at) result->stands.emplace_back(slot, station.stand);
    result->trails[slot] = station.trail;
  }
  return std::shared_ptr<const CostSquare>(std::move(result));
}

}  // namespace dtc::mobility
