#include "services/mobility/landscape.hpp"

namespace dtc::mobility {
namespace {

constexpr double last_node = 1e9;

}  // namespace

GridPoint Landscape::node_at(Vec2 place) const {
  const auto index = [&](double at) {
    return static_cast<std::int32_t>(
        std::clamp(std::floor(at / settings.node_spacing), -last_node, last_node));
  };
  return {index(place.x), index(place.y)};
}

Status Landscape::check_place(std::string_view name, Vec2 place) const {
  const double edge = 0.99 * last_node * std::min(settings.node_spacing, ground.spacing());
  if (std::abs(place.x) <= edge && std::abs(place.y) <= edge) return {};
  return fail(ErrorCode::invalid_argument, {name, " is outside the world, at ", place});
}

Box2 Landscape::box_of(const PostBox& posts) const {
  return {Vec2{posts.min.x - 1.0, posts.min.y - 1.0} * ground.spacing(),
          Vec2{posts.max.x + 1.0, posts.max.y + 1.0} * ground.spacing()};
}

void Landscape::note_change(const Box2& box) {
  const double side = square_side * settings.node_spacing;
  const GridPoint low = node_at(box.min);
  const GridPoint high = node_at(box.max);
  const GridPoint first = square_of(low);
  const GridPoint last = square_of(high);
  for (std::int32_t y = first.y; y <= last.y; ++y) {
    for (std::int32_t x = first.x; x <= last.x; ++x) {
      Changed& known = changed_[{x, y}];
      known.box = united(known.box, common(box, {{x * side, y * side}, {(x + 1) * side, (y + 1) * side}}));
      for (int row = std::max(low.y, y * square_side); row <= high.y && row < (y + 1) * square_side; ++row) {
        const int end = std::min(high.x + 1, (x + 1) * square_side);
        for (int column = std::max(low.x, x * square_side); column < end; ++column)
          known.cells.set(slot_of({column, row}));
      }
    }
  }
}

Box2 Landscape::changed_within(const Box2& area) const {
  Box2 all = nowhere;
  if (changed_.empty()) return all;
  const GridPoint first = square_at(area.min);
  const GridPoint last = square_at(area.max);
  for (std::int32_t y = first.y; y <= last.y; ++y) {
    for (std::int32_t x = first.x; x <= last.x; ++x) {
      const auto known = changed_.find({x, y});
      if (known != changed_.end() && overlap(known->second.box, area))
        all = united(all, common(known->second.box, area));
    }
  }
  return all;
}

bool Landscape::has_changed(GridPoint node) const {
  const auto known = changed_.find(square_of(node));
  return known != changed_.end() && known->second.cells[slot_of(node)];
}

Status Landscape::heights(std::span<const Vec2> places, std::vector<double>& answers) const {
  answers.assign(places.size(), no_height);
  if (places.empty()) return {};
  Status status = ground.heights(places, answers);
  for (double& height : answers) {
    if (!std::isfinite(height)) height = no_height;
  }
  return status;
}

Status Landscape::samples(std::span<const Vec2> places, std::vector<GroundSample>& answers) const {
  answers.assign(places.size(), {});
  if (places.empty()) return {};
  Status status = ground.samples(places, answers);
  for (GroundSample& sample : answers) {
    if (status && sample.presence == Presence::pending) status = pending();
    if (sample.presence != Presence::ground || !std::isfinite(sample.height - sample.change)) sample = {};
  }
  return status;
}

Status Landscape::snow(std::span<const Vec2> places, std::vector<SnowSample>& answers) const {
  answers.assign(places.size(), {});
  if (places.empty()) return {};
  Status status = ground.snow(places, answers);
  for (SnowSample& sample : answers) {
    if (status && sample.presence == Presence::pending) status = pending();
    if (sample.presence != Presence::ground || !std::isfinite(sample.height)) sample = {};
  }
  return status;
}

Status Landscape::surfaces(std::span<const Vec2> places, std::vector<double>& answers) const {
  std::vector<SnowSample> samples;
  Status status = winter.has_rules ? snow(places, samples) : heights(places, answers);
  answers.resize(places.size());
  std::ranges::transform(samples, answers.begin(), &SnowSample::height);
  if (tide) tide->cover(answers, !status);
  return status;
}

Status Landscape::conditions(std::span<const Vec2> places, std::vector<Condition>& answers) const {
  answers.assign(places.size(), {});
  if (Status status = ground.conditions(places, answers); !status) return status;
  for (const Condition& condition : answers) {
    if (!(condition.wetness >= 0 && condition.wetness <= 1 && condition.frost_depth >= 0)) {
      return fail(ErrorCode::command_failed,
                  {"the 'supply conditions' command gave a wetness of ", condition.wetness,
                   " and a frost depth of ", condition.frost_depth});
    }
  }
  return {};
}

}  // namespace dtc::mobility
