#pragma once

#include <dtc/ground.hpp>

#include "adapters/ctdb/allowance.hpp"
#include "adapters/ctdb/facet.hpp"

namespace dtc::ctdb {

/// The grid: a height and a soil at each corner of a lattice, and two triangles, or halves, to each square.
/// A half's id is twice its square's number, plus one for the northern. It never changes once it is sampled.
class Posts {
 public:
  /// The plane of a half.
  struct Half {
    TriangleId id;
    double height;  ///< NaN in a void.
  };

  static double bytes_for(double columns, double rows, bool with_heights) {
    return (columns + 1) * (rows + 1) *
           static_cast<double>(sizeof(Word) + (with_heights ? sizeof(float) : 0));
  }

  /// Either command may be empty: there are then no heights, or only `soil`.
  static Result<Posts> sample(const Lattice& lattice, const SupplyHeights& heights,
                              const SupplyProfiles& profiles, SoilId soil);

  const Lattice& lattice() const { return lattice_; }
  std::size_t count() const { return words_.size(); }
  std::size_t bytes() const { return bytes_in(heights_) + bytes_in(words_); }
  bool has_heights() const { return !heights_.empty(); }
  /// Ids below this are kept for halves.
  TriangleId halves() const { return has_heights() ? 2 * lattice_.count() : 0; }

  /// Starts to fetch what `half` will read.
  void fetch(Square square) const {
    prefetch(&words_[post(square)]);
    prefetch(&heights_[post(square)]);
    prefetch(&heights_[post({square.x, square.y + 1})]);
  }
  /// Of the nearest post.
  SoilId soil(Vec2 at) const;
  /// The highest post of the squares that touch the area.
  float top(const Box2& area) const;

  /// These three need heights. The place is in steps from the square's corner.
  Half half(Square square, Vec2 within) const {
    return plane(square, past_diagonal(square, within) > 0, within);
  }
  /// Nothing for a void.
  std::optional<Facet> facet(TriangleId id) const;
  /// The first share of a stretch at which the ray meets a half that is not `replaced`, or infinity. If the
  /// ground is `solid`, to be under it is to meet it.
  double first_crossing(const Ray& ray, Stretch stretch, const Replaced& replaced, bool solid) const;

 private:
  /// A soil, and whether the square to the north-east is split from north-west to south-east.
  using Word = std::uint16_t;
  static constexpr Word falling_bit = 0x8000;
  static_assert(max_soils <= falling_bit);

  std::size_t post(Square corner) const { return corner.y * (lattice_.columns + 1) + corner.x; }
  bool falls(Square square) const { return (words_[post(square)] & falling_bit) != 0; }
  /// Positive in the northern half.
  double past_diagonal(Square square, Vec2 within) const {
    return falls(square) ? within.x + within.y - 1 : within.y - within.x;
  }
  Half plane(Square square, bool northern, Vec2 within) const {
    const float* south = &heights_[post(square)];
    const float* north = south + lattice_.columns + 1;
    const float* row = northern ? north : south;
    // Each half has one side along x and one along y, which meet at this column.
    const int column = northern == falls(square) ? 1 : 0;
    return {2 * lattice_.number(square) + (northern ? 1 : 0),
            row[column] + (within.x - column) * (double{row[1]} - row[0]) +
                (within.y - (northern ? 1 : 0)) * (double{north[column]} - south[column])};
  }

  Status sample_block(Square first, const SupplyHeights& heights, const SupplyProfiles& profiles,
                      SoilId soil);
  Status choose_diagonals(Square first, const SupplyHeights& heights);

  Lattice lattice_;
  std::vector<float> heights_;
  std::vector<Word> words_;
};

}  // namespace dtc::ctdb
