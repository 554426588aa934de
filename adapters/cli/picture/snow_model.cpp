#include "adapters/cli/picture/snow_model.hpp"

#include <bit>
#include <map>
#include <set>

#include <dtc/snow_caps.hpp>

namespace dtc::cli {
namespace {

/// In half steps of the IG's lattice, so that the middle of its squares is one.
using Node = std::pair<std::int64_t, std::int64_t>;

struct Square {
  Node corner;  ///< The south-western.
  std::int64_t side = 0;

  Node node(std::int64_t east, std::int64_t north) const {
    return {corner.first + east * side / 2, corner.second + north * side / 2};
  }
  std::array<Node, 4> corners() const { return {node(0, 0), node(2, 0), node(2, 2), node(0, 2)}; }
  friend auto operator<=>(const Square&, const Square&) = default;
};

/// A quadtree whose finest squares are those of the IG.
class Quilt {
 public:
  Quilt(const Core& core, double step) : core_(core), unit_(step / 2) {}

  Status divide(const Box2& area, std::span<const Triangle> patch, const Camera& camera) {
    const auto largest = static_cast<std::int64_t>(
        std::bit_ceil(static_cast<std::uint64_t>((area.max.x - area.min.x) / unit_ / 16 + 2)));
    for (const Triangle& triangle : patch) {
      const auto& [a, b, c] = triangle.vertices;
      const Vec2 middle = plan(a.position + b.position + c.position) * (1.0 / 3);
      for (std::int64_t side = 2; side <= largest && patched_.insert(square_at(middle, side)).second;)
        side *= 2;
    }
    std::vector<Square> open;
    const Node first = square_at(area.min, largest).corner;
    const Node last = square_at(area.max, largest).corner;
    for (auto y = first.second; y <= last.second; y += largest) {
      for (auto x = first.first; x <= last.first; x += largest) open.push_back({{x, y}, largest});
    }
    while (!open.empty()) {
      if (Status status = divide_once(open, camera); !status) return status;
    }
    return {};
  }

  /// Each square is a fan, with the corners of its smaller neighbours, so that there are no cracks.
  Status add_to(Model& model) {
    std::vector<Vec2> places;
    const auto first = static_cast<std::uint32_t>(model.points.size());
    const auto add = [&](Node node) {
      places.push_back(place_of(node));
      return first + static_cast<std::uint32_t>(places.size() - 1);
    };
    for (auto& [node, point] : points_) point = add(node);
    std::vector<Facet> facets;
    for (const Square& square : leaves_) {
      const std::uint32_t middle = add(square.node(1, 1));
      std::vector<Node> rim;
      for (const Node& corner : square.corners()) rim.push_back(corner);
      rim.push_back(rim.front());
      while (rim.size() > 1) {
        const Node to = rim.back();
        const Node from = rim[rim.size() - 2];
        const Node between{(from.first + to.first) / 2, (from.second + to.second) / 2};
        if (points_.contains(between)) {
          rim.insert(rim.end() - 1, between);
        } else {
          facets.push_back({{middle, points_.at(from), points_.at(to)}});
          rim.pop_back();
        }
      }
    }
    std::vector<SnowSample> samples(places.size());
    if (Status status = core_.snow(places, samples); !status) return status;
    for (std::size_t i = 0; i < places.size(); ++i)
      model.points.push_back({with_z(places[i], samples[i].original_height)});
    const auto is_void = [&](std::uint32_t point) { return std::isnan(model.points[point].position.z); };
    for (const Facet& facet : facets) {
      if (std::ranges::none_of(facet.corners, is_void)) model.facets.push_back(facet);
    }
    return {};
  }

 private:
  Vec2 place_of(Node node) const {
    return Vec2{static_cast<double>(node.first), static_cast<double>(node.second)} * unit_;
  }

  Square square_at(Vec2 at, std::int64_t side) const {
    const auto below = [&](double metres) {
      return static_cast<std::int64_t>(std::floor(metres / unit_)) & -side;
    };
    return {{below(at.x), below(at.y)}, side};
  }

  /// The samples are at its middle and its corners. What is out of sight only casts shadows.
  static bool looks_coarse(Vec2 middle, double side, std::span<const SnowSample> samples,
                           const Camera& camera) {
    const Vec3 seen =
        camera.seen(with_z(middle, std::isnan(samples[0].height) ? camera.eye.z : samples[0].height));
    const double spread = seen.z / camera.focal_length() / 2;
    const bool in_sight = std::abs(seen.x) < spread * camera.width + 2 * side &&
                          std::abs(seen.y) < spread * camera.height + 2 * side;
    if (!in_sight) return 8 * side > length(seen);
    const auto [low, high] = std::ranges::minmax(samples, {}, &SnowSample::original_depth);
    const bool has_bank =
        high.original_depth - low.original_depth > 0.1 + length(seen) / camera.focal_length();
    return (has_bank ? 400 : 70) * side > length(seen);
  }

  /// Keeps those of the squares that are fine enough, and replaces the others by their quarters.
  Status divide_once(std::vector<Square>& open, const Camera& camera) {
    std::vector<Vec2> places;
    for (const Square& square : open) {
      places.push_back(place_of(square.node(1, 1)));
      for (const Node& corner : square.corners()) places.push_back(place_of(corner));
    }
    std::vector<SnowSample> samples(places.size());
    if (Status status = core_.snow(places, samples); !status) return status;
    std::vector<Square> quarters;
    for (std::size_t i = 0; i < open.size(); ++i) {
      const Square& square = open[i];
      const bool patched = patched_.contains(square);
      const double side = static_cast<double>(square.side) * unit_;
      if (square.side > 2 &&
          (patched || looks_coarse(places[5 * i], side, std::span(samples).subspan(5 * i, 5), camera))) {
        for (int k = 0; k < 4; ++k) quarters.push_back({square.node(k % 2, k / 2), square.side / 2});
        continue;
      }
      for (const Node& corner : square.corners()) points_.emplace(corner, 0);
      if (!patched) leaves_.push_back(square);
    }
    open = std::move(quarters);
    return {};
  }

  const Core& core_;
  double unit_;
  std::set<Square> patched_;  // Of all sizes.
  std::vector<Square> leaves_;
  std::map<Node, std::uint32_t> points_;
};

/// Slopes over one of the terrain's triangles, which hides their creases.
Status take_ground_normals(Model& model, const scenario::Exercise& exercise) {
  const double half = exercise.terrain().triangle_size / 2;
  std::vector<Vec2> places;
  places.reserve(4 * model.points.size());
  for (const Point& point : model.points) {
    for (const Vec2 offset : {Vec2{half, 0}, Vec2{-half, 0}, Vec2{0, half}, Vec2{0, -half}})
      places.push_back(plan(point.position) + offset);
  }
  std::vector<double> heights(places.size(), no_height);
  if (const SupplyHeights& ground = exercise.terrain().heights) {
    if (Status status = ground(places, heights); !status) return status;
  } else {
    std::vector<GroundSample> samples(places.size());
    if (Status status = exercise.cores()[0].samples(places, samples); !status) return status;
    std::ranges::transform(samples, heights.begin(),
                           [](const GroundSample& s) { return s.height - s.change; });
  }
  const auto fall = [&](std::size_t i) {
    return std::isnan(heights[i + 1] - heights[i]) ? 0 : heights[i + 1] - heights[i];
  };
  for (std::size_t i = 0; i < model.points.size(); ++i)
    model.points[i].normal = normalized(Vec3{fall(4 * i), fall(4 * i + 2), 2 * half});
  return {};
}

}  // namespace

Status add_snowy_ground(Model& model, const scenario::Patch& patch, const scenario::Exercise& exercise,
                        const Box2& area, const Camera& camera) {
  add_ground(model, patch, {});
  Quilt quilt(exercise.cores()[0], exercise.snow_step());
  Status status = quilt.divide(area, patch.before, camera);
  if (status) status = quilt.add_to(model);
  return status ? take_ground_normals(model, exercise) : status;
}

void add_snow_cap(Model& model, std::size_t first, double depth) {
  // The model's facets have no outside. Turned upwards, an underside is sheltered by what lies on it.
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
  for (Facet& facet : std::span(model.facets).subspan(first)) {
    auto [a, b, c] = facet.corners;
    const auto at = [&](std::uint32_t point) { return model.points[point].position; };
    const Vec3 normal = cross(at(b) - at(a), at(c) - at(a));
    if (std::abs(normal.z) <= 0.5 * length(normal)) continue;
    if (normal.z < 0) std::swap(b, c);
    for (const std::uint32_t corner : {a, b, c}) {
      indices.push_back(static_cast<std::uint32_t>(positions.size()));
      positions.push_back(at(corner));
    }
    if (depth == 0) facet.finish = Finish::snow;
  }
  const Result<SnowCap> cap = snow_cap(positions, indices, {}, {.depth = depth});
  if (!cap) return;  // A heap of rubble that is too intricate stays bare.
  const auto base = static_cast<std::uint32_t>(model.points.size());
  for (const Vec3& position : cap->positions) model.points.push_back({position});
  for (std::size_t i = 0; i < cap->indices.size(); i += 3) {
    model.facets.push_back(
        {{base + cap->indices[i], base + cap->indices[i + 1], base + cap->indices[i + 2]}, Finish::snow});
  }
}

}  // namespace dtc::cli
