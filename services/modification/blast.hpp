#pragma once

#include <dtc/explosion.hpp>

#include "services/modification/spread.hpp"

namespace dtc {

/// One explosion's work on the ground, a few tiles at a time. It first surveys all that it will touch, so a
/// failing command leaves no mark; then it digs the bowl; then it lays that soil down as lip and ejecta.
class Blast {
 public:
  explicit Blast(const Explosion& explosion) : explosion_(explosion) {}

  /// Works until it is done or `budget` posts are spent. After an error other than `pending` it is done.
  Status advance(Ground& ground, const SizeCrater& size_crater, std::int64_t& budget);
  bool done() const { return stage_ == Stage::done; }
  std::int64_t held() const { return spoil_.mass; }

 private:
  enum class Stage : std::uint8_t { size, survey, dig, heap, done };

  Status size(Ground& ground, const SizeCrater& size_crater);
  void begin(Stage stage, const Grid& grid);
  Status work_on_next_tile(Ground& ground);
  void dig(Ground& ground, const Site& site, Vec2 place);

  Explosion explosion_;
  Crater crater_;
  double centre_change_ = 0;  // Height units, before the blast.
  Stage stage_ = Stage::size;
  PostBox posts_;  // Of this stage.
  TileIndex next_;
  double total_weight_ = 0;
  Spoil spoil_;
  std::optional<Dealer> dealer_;
};

}  // namespace dtc
