#include "services/ground/stamps.hpp"

#include "services/base/warming.hpp"

namespace dtc {

StampList::StampList(std::span<const StampedPost> posts) {
  constexpr std::uint32_t bucket_bits = 9;
  std::array<std::uint16_t, 1U << bucket_bits> buckets{};  // Each holds a place in the list, plus one.
  for (std::size_t i = 0; i < posts.size(); ++i) {
    const Stamp& stamp = posts[i].stamp;
    std::size_t bucket = (stamp.time + stamp.writer) * 0x9e3779b97f4a7c15U >> (64 - bucket_bits);
    while (buckets[bucket] != 0 && (*this)[buckets[bucket] - 1] != stamp)
      bucket = (bucket + 1) % buckets.size();
    if (buckets[bucket] == 0) {
      times[size] = stamp.time;
      writers[size] = stamp.writer;
      buckets[bucket] = static_cast<std::uint16_t>(++size);
    }
    places[i] = buckets[bucket] - 1;
  }
}

TileStamps::TileStamps(std::span<const StampedPost> posts) {
  constexpr std::size_t spare = 16;
  const StampList list(posts);
  table_.reserve(list.size + spare);
  for (std::uint32_t i = 0; i < list.size; ++i) table_.push_back(list[i]);
  for (std::size_t i = 0; i < posts.size(); ++i)
    index_[slot_of(posts[i].index)] = static_cast<std::uint16_t>(list.places[i] + 1);
}

void TileStamps::warm_head() const {
  warm(&table_);
}

void TileStamps::warm_table() const {
  warm(table_.data(), table_.size());
}

void TileStamps::warm_posts(std::int32_t slot, std::size_t count) const {
  warm(&index_[slot]);
  if (digests_) warm(&(*digests_)[slot], count);
}

void TileStamps::add(const Stamp& stamp) {
  // Only when the table is full, and with room left after it, so that the cost per call is constant.
  if (table_.size() >= 16 && table_.size() == table_.capacity()) {
    drop_unused();
    table_.reserve(2 * table_.size());
  }
  table_.push_back(stamp);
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
