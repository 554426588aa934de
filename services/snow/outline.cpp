#include "services/snow/outline.hpp"

#include "services/base/vector_math.hpp"

namespace dtc::shaping {

Vec2 NearOutline::Edge::offset(Vec2 at) const {
  const Vec2 along = to - from;
  return at - from - along * std::clamp(dot(at - from, along) * inverse_square, 0.0, 1.0);
}

bool NearOutline::is_inside(Vec2 at) const {
  bool odd = odd_;
  for (const double step : steps_) odd = odd != (step > at.y);
  for (const Edge& edge : edges_) {
    const bool rises = edge.to.y > at.y;
    if (rises != (edge.from.y > at.y) && rises == (cross(edge.to - edge.from, at - edge.from) > 0))
      odd = !odd;
  }
  return odd;
}

double NearOutline::distance(Vec2 at) const {
  double least = infinity;
  for (const Edge& edge : edges_) {
    const Vec2 offset = edge.offset(at);
    least = std::min(least, dot(offset, offset));
  }
  return is_area_ && is_inside(at) ? -std::sqrt(least) : std::sqrt(least) - half_width_;
}

double NearOutline::lee(Vec2 at, Vec2 downwind, double reach) const {
  // The nearest edge alone would leave a step in the snow where two are equally near.
  double sum = 0;
  double weights = 0;
  for (const Edge& edge : edges_) {
    const Vec2 offset = edge.offset(at);
    const double away = length(offset) + 1e-6;
    if (away >= reach + half_width_) continue;
    const double weight = (reach + half_width_ - away) / square(square(square(away)));
    sum += weight * std::max(0.0, dot(offset, downwind)) / away;
    weights += weight;
  }
  return weights > 0 ? sum / weights : 0;
}

Outline::Outline(const Feature& feature) : bounds_(nowhere), is_area_(feature.form == FeatureForm::area) {
  const std::span points = feature.points;
  if (is_area_) {
    area_ = add_ring(points);
    for (const std::vector<Vec2>& hole : feature.holes) area_ -= add_ring(hole);
    return;
  }
  half_width_ = feature.width / 2;
  add(points.first(std::max<std::size_t>(points.size() - 1, 1)), points.back());
  bounds_ = padded(bounds_, half_width_);
}

Outline::Outline(std::span<const Vec2> ring) : bounds_(nowhere) {
  area_ = add_ring(ring);
}

void Outline::add(std::span<const Vec2> starts, Vec2 end) {
  const std::size_t longest = 32 + starts.size() / 1000;
  edges_ += starts.size();
  while (!starts.empty()) {
    const std::size_t count = std::min(longest, starts.size());
    Run run{starts.first(count), count < starts.size() ? starts[count] : end, {}};
    run.box = around(run.end, 0);
    for (const Vec2 point : run.starts) run.box = joined(run.box, point);
    bounds_ = united(bounds_, run.box);
    runs_.push_back(run);
    starts = starts.subspan(count);
  }
}

double Outline::add_ring(std::span<const Vec2> ring) {
  add(ring, ring.front());
  double twice = 0;
  Vec2 last = ring.back();
  for (const Vec2 point : ring) {
    twice += cross(last - ring.front(), point - ring.front());
    perimeter_ += length(point - last);
    last = point;
  }
  return std::abs(twice) / 2;
}

NearOutline Outline::near(const Box2& box, double reach) const {
  NearOutline part;
  part.is_area_ = is_area_;
  part.half_width_ = half_width_;
  const Box2 wide = padded(box, reach + half_width_);
  if (!overlap(bounds_, wide)) return part;

  // A chain that lies east of the box is crossed an odd number of times just if its ends are on either side
  // of the ray. The ends that two chains share cancel.
  const auto is_far = [&](const Box2& chain, Vec2 from, Vec2 to) {
    if (overlap(chain, wide)) return false;
    if (!is_area_ || chain.min.x <= wide.max.x) return true;
    for (const double y : {from.y, to.y}) {
      if (y > box.max.y)
        part.odd_ = !part.odd_;
      else if (!part.steps_.empty() && part.steps_.back() == y)
        part.steps_.pop_back();
      else if (y > box.min.y)
        part.steps_.push_back(y);
    }
    return true;
  };
  for (const Run& run : runs_) {
    if (is_far(run.box, run.starts.front(), run.end)) continue;
    for (std::size_t i = 0; i < run.starts.size(); ++i) {
      const Vec2 from = run.starts[i];
      const Vec2 to = i + 1 < run.starts.size() ? run.starts[i + 1] : run.end;
      if (is_far(joined({from, from}, to), from, to)) continue;
      const double squared = dot(to - from, to - from);
      part.edges_.push_back({from, to, squared > 1e-18 ? 1 / squared : 0});
    }
  }
  return part;
}

}  // namespace dtc::shaping
