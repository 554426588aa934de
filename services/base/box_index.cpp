#include "services/base/box_index.hpp"

#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"

namespace dtc {
namespace {

/// The squares of level k are 2^k wide.
int level_of(const Box2& box) {
  constexpr double smallest = 1.0 / 64;
  constexpr double largest = 1e300;
  return std::ilogb(std::clamp(std::max(box.max.x - box.min.x, box.max.y - box.min.y), smallest, largest)) +
         1;
}

}  // namespace

std::size_t BoxIndex::SquareHash::operator()(const Square& square) const noexcept {
  return mixed(static_cast<std::uint64_t>(square.x) * 0x9e3779b97f4a7c15U +
               static_cast<std::uint64_t>(square.y));
}

BoxIndex::Square BoxIndex::square_of(Vec2 place, int level) {
  const double scale = std::ldexp(1.0, -level);
  const auto whole = [&](double v) {
    return static_cast<std::int64_t>(std::floor(std::clamp(v * scale, -1e18, 1e18)));
  };
  return {whole(place.x), whole(place.y)};
}

void BoxIndex::insert(const Box2& box, std::uint64_t value) {
  const int level = level_of(box);
  levels_[level][square_of(box.min, level)].push_back({box, value});
}

void BoxIndex::erase(const Box2& box, std::uint64_t value) {
  const int level = level_of(box);
  Level& squares = levels_.at(level);
  const auto square = squares.find(square_of(box.min, level));
  std::erase_if(square->second, [&](const Entry& entry) { return entry.value == value; });
  if (square->second.empty()) squares.erase(square);
  if (squares.empty()) levels_.erase(level);
}

void BoxIndex::find(const Box2& area, std::vector<std::uint64_t>& values) const {
  if (!(area.min.x <= area.max.x && area.min.y <= area.max.y)) return;
  const auto collect = [&](const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) {
      if (overlap(entry.box, area)) values.push_back(entry.value);
    }
  };
  for (const auto& [level, squares] : levels_) {
    const Square low = square_of(area.min, level);
    const Square high = square_of(area.max, level);
    const double count = static_cast<double>(high.x - low.x + 2) * static_cast<double>(high.y - low.y + 2);
    if (count > static_cast<double>(squares.size())) {
      for (const auto& square : squares) collect(square.second);
      continue;
    }
    for (std::int64_t y = low.y - 1; y <= high.y; ++y) {
      for (std::int64_t x = low.x - 1; x <= high.x; ++x) {
        if (const auto square = squares.find({x, y}); square != squares.end()) collect(square->second);
      }
    }
  }
}

}  // namespace dtc
