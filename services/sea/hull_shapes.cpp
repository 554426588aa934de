#include <map>

#include "services/base/text.hpp"
#include "services/sea/hull.hpp"

namespace dtc {
namespace {

constexpr double largest_hull = 2000;  // m
constexpr std::uint32_t stations = 13;

/// A cross-section, counter-clockwise from ahead, in shares of the hull's sizes.
using Section = std::array<Vec3, 10>;

/// Joins the sections from stern to bow, and closes the ends. Its two sides mirror each other.
Result<HullShape> loft(const Vec3& size, Section (*section_at)(double)) {
  if (const Status status = first_failure({check_range("a hull's length", size.x, 0.01, largest_hull),
                                           check_range("a hull's beam", size.y, 0.01, largest_hull),
                                           check_range("a hull's height", size.z, 0.01, largest_hull)});
      !status)
    return status.error();
  constexpr auto round = static_cast<std::uint32_t>(std::tuple_size_v<Section>);
  HullShape shape;
  for (std::uint32_t station = 0; station < stations; ++station) {
    for (const Vec3& share : section_at(station / (stations - 1.0) - 0.5))
      shape.vertices.push_back({share.x * size.x, share.y * size.y, share.z * size.z});
  }
  for (std::uint32_t i = 0; i < (stations - 1) * round; ++i) {
    const std::uint32_t next = i - i % round + (i + 1) % round;
    const bool is_port = i % round < round / 2;
    shape.triangles.push_back({i, next, is_port ? next + round : i + round});
    shape.triangles.push_back({is_port ? i : next, next + round, i + round});
  }
  for (const std::uint32_t first : {0U, (stations - 1) * round}) {
    const auto hub = static_cast<std::uint32_t>(shape.vertices.size());
    shape.vertices.push_back((shape.vertices[first] + shape.vertices[first + round / 2]) * 0.5);
    for (std::uint32_t i = 0; i < round; ++i) {
      const std::uint32_t one = first + i;
      const std::uint32_t other = first + (i + 1) % round;
      shape.triangles.push_back({hub, first == 0 ? other : one, first == 0 ? one : other});
    }
  }
  return shape;
}

/// From the keel up the port side to the middle of the deck, and down again.
Section section_of(double x, double half_beam, double keel, Vec2 bilge, Vec2 chine) {
  Section section{{{x, 0, keel},
                   {x, bilge.x, bilge.y},
                   {x, chine.x, chine.y},
                   {x, half_beam, 0.5},
                   {x, half_beam / 2, 0.5},
                   {x, 0, 0.5}}};
  for (std::size_t i = 1; i < 5; ++i) section[10 - i] = {x, -section[i].y, section[i].z};
  return section;
}

/// Files often repeat a vertex for each face that it is in.
Status weld(const HullShape& given, HullShape& welded) {
  std::map<std::array<double, 3>, std::uint32_t> indices;
  for (std::size_t i = 0; i < given.triangles.size(); ++i) {
    const auto bad = [&](const char* what) {
      return fail(ErrorCode::invalid_argument, {"triangle ", i, " of the hull ", what});
    };
    for (std::size_t corner = 0; corner < 3; ++corner) {
      if (given.triangles[i][corner] >= given.vertices.size())
        return bad("names a vertex that it does not have");
      const Vec3& at = given.vertices[given.triangles[i][corner]];
      if (!(length(at) <= largest_hull))
        return bad("has a vertex that is NaN, or over 2,000 m from the origin");
      const auto [entry, is_new] =
          indices.try_emplace({at.x, at.y, at.z}, static_cast<std::uint32_t>(welded.vertices.size()));
      if (is_new) welded.vertices.push_back(at);
      welded.triangles[i][corner] = entry->second;
    }
    const auto [a, b, c] = welded.triangles[i];
    if (a == b || b == c || c == a) return bad("is degenerate: two of its corners are at one place");
  }
  return {};
}

Status check_closed(const HullShape& shape) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> balances;
  for (const auto& triangle : shape.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t to = triangle[(i + 1) % 3];
      balances[std::minmax(triangle[i], to)] += triangle[i] < to ? 1 : -1;
    }
  }
  for (std::size_t index = 0; index < shape.triangles.size(); ++index) {
    const auto& triangle = shape.triangles[index];
    for (std::size_t i = 0; i < 3; ++i) {
      const int balance = balances[std::minmax(triangle[i], triangle[(i + 1) % 3])];
      if (balance % 2 != 0)
        return fail(ErrorCode::invalid_argument, {"the hull is open at an edge of triangle ", index});
      if (balance != 0) {
        return fail(ErrorCode::invalid_argument,
                    {"triangle ", index, " of the hull, or its neighbour, is inside out"});
      }
    }
  }
  return {};
}

}  // namespace

Result<HullShape> box_hull(double length, double beam, double height) {
  return loft({length, beam, height},
              [](double x) { return section_of(x, 0.5, -0.5, {0.25, -0.5}, {0.5, -0.5}); });
}

Result<HullShape> boat_hull(double length, double beam, double height) {
  return loft({length, beam, height}, [](double x) {
    const double bow = square(std::max(2 * x, 0.0));
    const double stern = square(std::min(2 * x, 0.0));
    const double half_beam = 0.5 - 0.49 * bow * std::sqrt(bow) - 0.1 * stern;
    // The bottom rises aft over a level keel: a skeg, without which it would not hold a course.
    const double keel = -0.5 + 0.25 * bow;
    const double bottom = keel + 0.04 + 0.1 * (0.5 - x) + 0.22 * stern;
    return section_of(x, half_beam, keel, {0.05 * half_beam, bottom}, {0.9 * half_beam, bottom + 0.1});
  });
}

Result<sea::SoundHull> sea::survey(const HullShape& shape) {
  if (shape.triangles.size() > max_hull_triangles)
    return fail(ErrorCode::limit_exceeded, {"a hull has at most ", max_hull_triangles, " triangles"});
  if (shape.triangles.empty()) return fail(ErrorCode::invalid_argument, {"the hull has no triangles"});
  SoundHull hull;
  hull.shape = {{}, shape.triangles, shape.pressure_drag, shape.friction, shape.damping, shape.wake_id};
  Status status =
      first_failure({check_range("a hull's pressure_drag", shape.pressure_drag, 0, 10),
                     check_range("a hull's friction", shape.friction, 0, 1),
                     check_range("a hull's damping", shape.damping, 0, 2), weld(shape, hull.shape)});
  if (status) status = check_closed(hull.shape);
  if (!status) return status.error();

  const std::vector<Vec3>& at = hull.shape.vertices;
  double volume = 0;
  double skin = 0;
  double edges = 0;
  for (const auto& [a, b, c] : hull.shape.triangles) {
    const Vec3 outward = cross(at[b] - at[a], at[c] - at[a]) * 0.5;
    volume += dot(at[a] - at[0], outward) / 3;
    skin += length(outward);
    edges += length(outward) * std::max({length(plan(at[b] - at[a])), length(plan(at[c] - at[b])),
                                         length(plan(at[a] - at[c]))});
  }
  if (std::abs(volume) <= 1e-9 * skin)
    return fail(ErrorCode::invalid_argument, {"the hull is degenerate: it holds no volume"});
  if (volume < 0) {
    return fail(ErrorCode::invalid_argument,
                {"the hull is inside out: its triangles must be counter-clockwise from outside"});
  }
  // The longest edge is the diagonal of a square.
  hull.spacing = static_cast<float>(edges / skin / std::numbers::sqrt2);
  auto& [low, high] = hull.bounds = {at[0], at[0]};
  for (const Vec3& each : at) {
    low = {std::min(low.x, each.x), std::min(low.y, each.y), std::min(low.z, each.z)};
    high = {std::max(high.x, each.x), std::max(high.y, each.y), std::max(high.z, each.z)};
  }
  return hull;
}

}  // namespace dtc
