#include "adapters/ctdb/posts.hpp"

namespace dtc::ctdb {
namespace {

/// Suppliers cache by area, so they are asked for a block of so many posts a side at a time.
constexpr std::ptrdiff_t block_side = 64;

/// The block from `first`, as far as it lies before `end`.
std::vector<Square> block_from(Square first, Square end) {
  std::vector<Square> all;
  for (std::ptrdiff_t y = first.y; y < std::min(first.y + block_side, end.y); ++y) {
    for (std::ptrdiff_t x = first.x; x < std::min(first.x + block_side, end.x); ++x) all.push_back({x, y});
  }
  return all;
}

std::vector<Vec2> places_of(const Lattice& lattice, const std::vector<Square>& squares, Vec2 shift) {
  std::vector<Vec2> places;
  places.reserve(squares.size());
  for (const Square square : squares) places.push_back(lattice.corner(square) + shift);
  return places;
}

Result<std::vector<double>> heights_at(const SupplyHeights& supply, const std::vector<Vec2>& places) {
  std::vector<double> heights(places.size(), no_height);
  if (Status status = places.empty() ? Status() : supply(places, heights); !status) return status.error();
  std::ranges::replace_if(
      heights, [](double height) { return std::abs(height) > max_coordinate; }, no_height);
  return heights;
}

}  // namespace

Result<Posts> Posts::sample(const Lattice& lattice, const SupplyHeights& heights,
                            const SupplyProfiles& profiles, SoilId soil) {
  Posts posts;
  posts.lattice_ = lattice;
  posts.words_.assign((lattice.columns + 1) * (lattice.rows + 1), soil);
  if (heights) posts.heights_.resize(posts.count());
  // Backwards, so that a block's squares find their northern and eastern posts sampled.
  for (std::ptrdiff_t y = lattice.rows / block_side; y >= 0; --y) {
    for (std::ptrdiff_t x = lattice.columns / block_side; x >= 0; --x) {
      if (Status status = posts.sample_block({x * block_side, y * block_side}, heights, profiles, soil);
          !status)
        return status.error();
    }
  }
  return posts;
}

Status Posts::sample_block(Square first, const SupplyHeights& heights, const SupplyProfiles& profiles,
                           SoilId soil) {
  const std::vector<Square> corners = block_from(first, {lattice_.columns + 1, lattice_.rows + 1});
  const std::vector<Vec2> places = places_of(lattice_, corners, {});
  if (profiles) {
    std::vector<SoilProfile> found(places.size(), SoilProfile{1, {{{soil}}}});
    if (Status status = profiles(places, found); !status) return status;
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (found[i].count == 0 || found[i].strata[0].soil >= max_soils) {
        return fail(ErrorCode::command_failed, {"the 'supply profiles' command, at ", places[i],
                                                ": a profile needs a stratum, of a soil below ", max_soils});
      }
      words_[post(corners[i])] = found[i].strata[0].soil;
    }
  }
  if (!heights) return {};
  const Result<std::vector<double>> found = heights_at(heights, places);
  if (!found) return found.status();
  for (std::size_t i = 0; i < corners.size(); ++i)
    heights_[post(corners[i])] = static_cast<float>((*found)[i]);
  return choose_diagonals(first, heights);
}

// The diagonal that passes nearer to the supplier's height at the centre is the supplier's own, if it has
// one.
Status Posts::choose_diagonals(Square first, const SupplyHeights& heights) {
  const std::vector<Square> squares = block_from(first, {lattice_.columns, lattice_.rows});
  const Result<std::vector<double>> centres =
      heights_at(heights, places_of(lattice_, squares, lattice_.step * 0.5));
  if (!centres) return centres.status();
  for (std::size_t i = 0; i < squares.size(); ++i) {
    const float* south = &heights_[post(squares[i])];
    const float* north = south + lattice_.columns + 1;
    const double centre = (*centres)[i];
    const double rising = (double{south[0]} + north[1]) / 2;
    const double falling = (double{south[1]} + north[0]) / 2;
    const bool falls = std::isnan(centre)
                           ? std::isnan(falling)
                           : std::isnan(rising) || std::abs(falling - centre) < std::abs(rising - centre);
    if (falls) words_[post(squares[i])] |= falling_bit;
  }
  return {};
}

SoilId Posts::soil(Vec2 at) const {
  const Lattice around{lattice_.origin - lattice_.step * 0.5, lattice_.step, lattice_.columns + 1,
                       lattice_.rows + 1};
  return words_[post(around.square_at(at))] & (falling_bit - 1);
}

float Posts::top(const Box2& area) const {
  float top = -std::numeric_limits<float>::infinity();
  if (!has_heights()) return top;
  lattice_.cover(area, [&](Square square) {
    const float* south = &heights_[post(square)];
    const float* north = south + lattice_.columns + 1;
    for (const float height : {south[0], south[1], north[0], north[1]}) top = height > top ? height : top;
  });
  return top;
}

std::optional<Facet> Posts::facet(TriangleId id) const {
  // By the diagonal, rising or falling, and then by the half. All are counter-clockwise.
  static constexpr Square corners[2][2][3] = {{{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}},
                                              {{{0, 0}, {1, 0}, {0, 1}}, {{1, 0}, {1, 1}, {0, 1}}}};
  const auto number = static_cast<std::ptrdiff_t>(id / 2);
  const Square square{number % lattice_.columns, number / lattice_.columns};
  Facet facet{.id = id};
  for (std::size_t i = 0; i < 3; ++i) {
    const Square offset = corners[falls(square) ? 1 : 0][id % 2][i];
    const Square corner{square.x + offset.x, square.y + offset.y};
    facet.places[i] = lattice_.corner(corner);
    facet.heights[i] = heights_[post(corner)];
    if (std::isnan(facet.heights[i])) return std::nullopt;
  }
  return facet;
}

double Posts::first_crossing(const Ray& ray, Stretch stretch, const Replaced& replaced, bool solid) const {
  const Vec2 start = lattice_.scaled(plan(ray.start));
  const Vec2 along{ray.along.x / lattice_.step.x, ray.along.y / lattice_.step.y};
  double first = infinity;
  lattice_.walk(ray, stretch, [&](Square square, Stretch part) {
    const Vec2 local = start - Vec2{static_cast<double>(square.x), static_cast<double>(square.y)};
    const auto meets = [&](double from, double to, bool northern) {
      const Half entry = plane(square, northern, local + along * from);
      const double before = ray.at(from).z - entry.height;
      const double after = ray.at(to).z - plane(square, northern, local + along * to).height;
      if (!(before < 0 || after < 0) || is_among(entry.id, replaced)) return false;
      if (before < 0 && solid) {
        first = from;
      } else if (before * after <= 0) {
        first = std::lerp(from, to, before / (before - after));
      }
      return first < infinity;
    };
    const double before = past_diagonal(square, local + along * part.from);
    const double after = past_diagonal(square, local + along * part.to);
    if (before * after >= 0) return !meets(part.from, part.to, before + after > 0);
    const double diagonal = std::lerp(part.from, part.to, before / (before - after));
    return !meets(part.from, diagonal, before > 0) && !meets(diagonal, part.to, after > 0);
  });
  return first;
}

}  // namespace dtc::ctdb
