#include "services/ground/stamps.hpp"

namespace dtc {

void TileStamps::set(std::int32_t slot, const Stamp& stamp) {
  if (table_.back() != stamp) {
    // Only when the table is full, and with room left after it, so that the cost per call is constant.
    if (table_.size() >= 16 && table_.size() == table_.capacity()) {
      drop_unused();
      table_.reserve(2 * table_.size());
    }
    table_.push_back(stamp);
  }
  index_[slot] = static_cast<std::uint16_t>(table_.size() - 1);
}

void TileStamps::drop_unused() {
  constexpr std::uint16_t unused = 0xffff;
  std::vector<std::uint16_t> moved_to(table_.size(), unused);
  std::vector<Stamp> kept;
  for (std::uint16_t& index : index_) {
    if (moved_to[index] == unused) {
      moved_to[index] = static_cast<std::uint16_t>(kept.size());
      kept.push_back(table_[index]);
    }
    index = moved_to[index];
  }
  table_ = std::move(kept);
}

}  // namespace dtc
