#pragma once

#include <algorithm>
#include <memory_resource>
#include <optional>
#include <utility>
#include <vector>

#include "services/base/hash.hpp"

namespace dtc {

/// A hash table by anything with whole x and y, in one array: a look-up misses the cache once, where
/// `std::unordered_map` does three times. Adding or erasing a value moves others.
template <class Index, class Value>
class IndexMap {
 public:
  explicit IndexMap(std::pmr::memory_resource* memory = std::pmr::new_delete_resource()) : slots_(memory) {}

  std::size_t size() const { return size_; }

  const Value* find(Index index) const {
    if (size_ == 0) return nullptr;
    const Slot& slot = slots_[place_of(index)];
    return slot ? &slot->second : nullptr;
  }
  Value* find(Index index) { return const_cast<Value*>(std::as_const(*this).find(index)); }
  /// Where a look-up starts, to be warmed; or null.
  const char* start_of(Index index) const {
    return size_ == 0 ? nullptr : reinterpret_cast<const char*>(&slots_[home_of(index)]);
  }

  /// There must be none under that index.
  Value& add(Index index, Value value) {
    if (2 * (size_ + 1) > slots_.size()) grow();
    ++size_;
    return slots_[place_of(index)].emplace(index, std::move(value)).second;
  }

  /// There must be one.
  void erase(Index index) {
    std::size_t gap = place_of(index);
    // Those that follow move up, unless that would put them before their home.
    for (std::size_t next = wrapped(gap + 1); slots_[next]; next = wrapped(next + 1)) {
      if (wrapped(next - home_of(slots_[next]->first)) < wrapped(next - gap)) continue;
      slots_[std::exchange(gap, next)] = std::move(slots_[next]);
    }
    slots_[gap].reset();
    --size_;
  }

  /// Calls `visit(index, value)`, in no particular order.
  void for_each(auto&& visit) const {
    for (const Slot& slot : slots_) {
      if (slot) visit(slot->first, slot->second);
    }
  }
  void for_each(auto&& visit) {
    for (Slot& slot : slots_) {
      if (slot) visit(std::as_const(slot->first), slot->second);
    }
  }

 private:
  using Slot = std::optional<std::pair<Index, Value>>;

  std::size_t wrapped(std::size_t place) const { return place & (slots_.size() - 1); }
  std::size_t home_of(Index index) const { return wrapped(IndexHash()(index)); }
  /// Of its slot, or else of the empty one that it would take.
  std::size_t place_of(Index index) const {
    std::size_t place = home_of(index);
    while (slots_[place] && slots_[place]->first != index) place = wrapped(place + 1);
    return place;
  }
  void grow() {
    std::pmr::vector<Slot> before(std::max<std::size_t>(2 * slots_.size(), 4), slots_.get_allocator());
    before.swap(slots_);
    for (Slot& slot : before) {
      if (slot) slots_[place_of(slot->first)] = std::move(slot);
    }
  }

  std::pmr::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace dtc
