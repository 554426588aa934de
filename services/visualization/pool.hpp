#pragma once

#include <cstdint>
#include <deque>
#include <vector>

namespace dtc {

/// Objects that never move and are used again as they were left, so a pointer to one is always safe to read.
template <class T>
class Pool {
 public:
  T& take() {
    if (free_.empty()) return items_.emplace_back();
    T& item = *free_.back();
    free_.pop_back();
    return item;
  }
  void give_back(T& item) {
    ++item.serial;
    free_.push_back(&item);
  }
  /// Those that are not in use too.
  std::deque<T>& all() { return items_; }

 private:
  std::deque<T> items_;
  std::vector<T*> free_;
};

/// Refers to a pooled object until its serial number moves on.
template <class T>
class Ticket {
 public:
  explicit Ticket(T& item) : item_(&item), serial_(item.serial) {}
  T* get() const { return item_->serial == serial_ ? item_ : nullptr; }

 private:
  T* item_;
  std::uint32_t serial_;
};

}  // namespace dtc
