#include "services/mobility/route_watch.hpp"

namespace dtc::mobility {

RouteWatch::RouteWatch(CostMap& map, std::vector<RouteNode> nodes) : map_(&map), nodes_(std::move(nodes)) {
  for (const RouteNode& step : nodes_) bounds_ = joined(bounds_, map.land().place_of(step.node));
}

void RouteWatch::note_change(const Box2& box) {
  const Box2 affected = map_->affected_by(box);
  if (overlap(affected, bounds_)) doubtful_ = united(doubtful_, affected);
}

void RouteWatch::set_progress(Vec2 at) {
  const auto distance = [&](const RouteNode& step) { return length(map_->land().place_of(step.node) - at); };
  const auto ahead = std::span(nodes_).subspan(passed_);
  passed_ += std::ranges::min_element(ahead, {}, distance) - ahead.begin();
}

Result<std::optional<RouteCut>> RouteWatch::check() {
  for (std::size_t i = passed_; i + 1 < nodes_.size() && !is_empty(doubtful_); ++i) {
    const GridPoint node = nodes_[i].node;
    const Vec2 place = map_->land().place_of(node);
    if (!overlap(doubtful_, {place, place})) continue;
    const auto square = map_->operative(square_of(node));
    if (!square) return square.error();
    const GridPoint step = nodes_[i + 1].node + GridPoint{-node.x, -node.y};
    const Hindrance cause =
        (*square)->nodes[slot_of(node)].hindrance[std::ranges::find(headings, step) - headings.begin()];
    if (cause != Hindrance::none) return std::optional(RouteCut{{}, place, nodes_[i].leg, cause});
  }
  doubtful_ = nowhere;
  return std::optional<RouteCut>();
}

}  // namespace dtc::mobility
