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

void append_touching(const auto& entries, const Box2& area, std::vector<std::uint64_t>& values) {
  for (const auto& entry : entries) {
    if (overlap(entry.box, area)) values.push_back(entry.value);
  }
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
  const Square square = square_of(box.min, level);
  levels_[level][block_of(square)][slot_of(square)].push_back({box, value});
}

void BoxIndex::erase(const Box2& box, std::uint64_t value) {
  const int level = level_of(box);
  const Square square = square_of(box.min, level);
  Level& blocks = levels_.at(level);
  Block& block = blocks.at(block_of(square));
  std::erase_if(block[slot_of(square)], [&](const Entry& entry) { return entry.value == value; });
  if (std::ranges::all_of(block, &std::vector<Entry>::empty)) blocks.erase(block_of(square));
  if (blocks.empty()) levels_.erase(level);
}

void BoxIndex::find(const Box2& area, std::vector<std::uint64_t>& values) const {
  if (is_empty(area)) return;
  for (const auto& [level, blocks] : levels_) {
    const Square corner = square_of(area.min, level);
    const Square low{corner.x - 1, corner.y - 1};
    const Square high = square_of(area.max, level);
    const auto collect = [&](const Level::value_type& block) {
      const Square origin{block.first.x * 4, block.first.y * 4};
      for (std::int64_t y = std::max(low.y, origin.y); y <= std::min(high.y, origin.y + 3); ++y) {
        for (std::int64_t x = std::max(low.x, origin.x); x <= std::min(high.x, origin.x + 3); ++x) {
          append_touching(block.second[slot_of({x, y})], area, values);
        }
      }
    };
    const Square first = block_of(low);
    const Square last = block_of(high);
    const double count =
        static_cast<double>(last.x - first.x + 1) * static_cast<double>(last.y - first.y + 1);
    if (count > static_cast<double>(blocks.size())) {
      std::ranges::for_each(blocks, collect);
      continue;
    }
    for (std::int64_t y = first.y; y <= last.y; ++y) {
      for (std::int64_t x = first.x; x <= last.x; ++x) {
        if (const auto block = blocks.find({x, y}); block != blocks.end()) collect(*block);
      }
    }
  }
}

}  // namespace dtc
