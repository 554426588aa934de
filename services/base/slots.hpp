#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "services/base/text.hpp"

namespace dtc {

/// Values by id. A slot is used again under a new generation, so an old id never finds a new value.
template <class IdType, class T>
class Slots {
 public:
  IdType add(T value) {
    if (free_.empty()) {
      slots_.emplace_back();
      free_.push_back(static_cast<std::uint32_t>(slots_.size() - 1));
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    slots_[index].value = std::move(value);
    return {index, ++slots_[index].generation};
  }

  const T* find(IdType id) const { return holds(id) ? &*slots_[id.index].value : nullptr; }
  T* find(IdType id) { return holds(id) ? &*slots_[id.index].value : nullptr; }

  bool remove(IdType id) {
    if (!holds(id)) return false;
    free_.push_back(id.index);
    slots_[id.index].value.reset();
    return true;
  }

  std::size_t size() const { return slots_.size() - free_.size(); }

  /// Calls `visit(id, value)` in the order of the slots. It must not add or remove.
  void for_each(auto&& visit) {
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
      if (slots_[index].value) visit(IdType{index, slots_[index].generation}, *slots_[index].value);
    }
  }

 private:
  struct Slot {
    std::optional<T> value;
    std::uint32_t generation = 0;
  };

  bool holds(IdType id) const {
    return id.index < slots_.size() && slots_[id.index].generation == id.generation && slots_[id.index].value;
  }

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
};

Error stale(std::string_view kind, auto id) {
  return fail(ErrorCode::stale_id,
              {kind, " id ", id.index, ".", id.generation, " is stale: it was removed, or never added"});
}

}  // namespace dtc
