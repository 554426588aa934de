#include "adapters/ctdb/footprint.hpp"

#include "adapters/ctdb/facet.hpp"
#include "services/base/segment.hpp"

namespace dtc::ctdb {
namespace {

double squared_distance(Vec2 at, Vec2 a, Vec2 b) {
  const Vec2 offset = offset_from({a, b}, at);
  return dot(offset, offset);
}

/// `start` is from the beginning of the strip's middle line, `edge`.
std::optional<Stretch> within_strip(Vec2 start, Vec2 along, Vec2 edge, double radius) {
  const double size = length(edge);
  if (size == 0) return std::nullopt;
  const Vec2 unit = edge * (1 / size);
  const auto part = clipped({}, dot(start, unit), dot(along, unit), 0, size);
  return part ? clipped(*part, cross(unit, start), cross(unit, along), -radius, radius) : part;
}

}  // namespace

std::optional<Stretch> within_disc(Vec2 start, Vec2 along, double radius) {
  const double span = dot(along, along);
  const double room = square(radius) - square(cross(start, along)) / span;
  if (room < 0) return std::nullopt;
  const double nearest = -dot(start, along) / span;
  return Stretch{nearest - std::sqrt(room / span), nearest + std::sqrt(room / span)};
}

Result<Footprint> Footprint::create(std::vector<Vec2> points, std::vector<std::size_t> part_sizes,
                                    double width) {
  if (Status status = check_range("a feature's width", width, 0, 1e4); !status) return status.error();
  if (part_sizes.empty()) part_sizes = {points.size()};
  const std::size_t least = width > 0 ? 1 : 3;
  std::size_t total = 0;
  for (const std::size_t size : part_sizes) {
    if (size < least) {
      return fail(ErrorCode::invalid_argument,
                  {"a feature has a part of ", size, " points: one with a width needs 1, and an outline 3"});
    }
    total += std::min(size, points.size() + 1);
  }
  if (total != points.size()) {
    return fail(ErrorCode::invalid_argument,
                {"a feature's part_sizes do not add up to its ", points.size(), " points"});
  }
  Footprint footprint;
  for (const Vec2 point : points) {
    if (!in_range(with_z(point, 0))) {
      return fail(ErrorCode::invalid_argument,
                  {"a feature has the point ", point, ", which is not within 1e9 m of the origin"});
    }
    footprint.bounds_ = joined(footprint.bounds_, point);
  }
  footprint.radius_ = width / 2;
  footprint.bounds_ = padded(footprint.bounds_, footprint.radius_);
  footprint.points_ = std::move(points);
  footprint.part_sizes_ = std::move(part_sizes);
  return footprint;
}

// A ring's first edge closes it, and a line's has no length.
void Footprint::for_each_edge(const auto& visit) const {
  const Vec2* part = points_.data();
  for (const std::size_t size : part_sizes_) {
    visit(part[radius_ > 0 ? 0 : size - 1], part[0]);
    for (std::size_t i = 1; i < size; ++i) visit(part[i - 1], part[i]);
    part += size;
  }
}

bool Footprint::covers(Vec2 at) const {
  if (!contains(bounds_, at)) return false;
  bool inside = false;
  if (radius_ > 0) {
    for_each_edge([&](Vec2 a, Vec2 b) { inside = inside || squared_distance(at, a, b) <= square(radius_); });
  } else {
    for_each_edge([&](Vec2 a, Vec2 b) { inside = inside != crosses_east({a, b}, at); });
  }
  return inside;
}

std::vector<std::size_t> Footprint::squares(const Lattice& lattice) const {
  std::vector<std::size_t> numbers;
  if (radius_ == 0) {
    lattice.cover(bounds_, [&](Square square) { numbers.push_back(lattice.number(square)); });
    return numbers;
  }
  const double reach = radius_ + length(lattice.step) / 2;
  for_each_edge([&](Vec2 a, Vec2 b) {
    lattice.cover(padded(joined({a, a}, b), radius_), [&](Square near) {
      if (squared_distance(lattice.corner(near) + lattice.step * 0.5, a, b) <= square(reach))
        numbers.push_back(lattice.number(near));
    });
  });
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

std::vector<Stretch> Footprint::within_rings(Vec2 start, Vec2 along) const {
  std::vector<double> shares;
  for_each_edge([&](Vec2 a, Vec2 b) {
    const double before = cross(along, a - start);
    const double after = cross(along, b - start);
    if ((before > 0) != (after > 0))
      shares.push_back(dot(a - start + (b - a) * (before / (before - after)), along) / dot(along, along));
  });
  std::ranges::sort(shares);
  std::vector<Stretch> found;
  for (std::size_t i = 1; i < shares.size(); i += 2) found.push_back({shares[i - 1], shares[i]});
  return found;
}

std::vector<Stretch> Footprint::within_lines(Vec2 start, Vec2 along) const {
  std::vector<Stretch> found;
  for_each_edge([&](Vec2 a, Vec2 b) {
    for (const auto& part :
         {within_disc(start - b, along, radius_), within_strip(start - a, along, b - a, radius_)}) {
      if (part) found.push_back(*part);
    }
  });
  std::ranges::sort(found, {}, &Stretch::from);
  return found;
}

std::vector<Stretch> Footprint::stretches(const Ray& ray) const {
  const Vec2 start = plan(ray.start);
  const Vec2 along = plan(ray.along);
  std::vector<Stretch> merged;
  if (dot(along, along) < square(edge_tolerance)) {
    if (covers(start)) merged.emplace_back();
    return merged;
  }
  for (Stretch part : radius_ > 0 ? within_lines(start, along) : within_rings(start, along)) {
    part = {std::max(part.from, 0.0), std::min(part.to, 1.0)};
    if (part.from >= part.to) continue;
    if (!merged.empty() && part.from <= merged.back().to) {
      merged.back().to = std::max(merged.back().to, part.to);
    } else {
      merged.push_back(part);
    }
  }
  return merged;
}

}  // namespace dtc::ctdb
