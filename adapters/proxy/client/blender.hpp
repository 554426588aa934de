#pragma once

#include <unordered_map>

#include "adapters/proxy/messages.hpp"

namespace dtc::proxy {

/// Adds to each predicted reaction what the server's last one differed by, easing from one such correction
/// to the next so that no force jumps.
class Blender {
 public:
  explicit Blender(double blend_time) : blend_time_(blend_time) {}

  /// Both are of one frame, in one order.
  void compare(std::span<const Reaction> predicted, std::span<const Reaction> actual);
  void blend(std::span<Reaction> predicted, double step);
  void forget(ModifierId id) { corrections_.erase(number_of(id)); }
  void clear() { corrections_.clear(); }

 private:
  using Values = std::array<double, 11>;

  struct Correction {
    Contact contact = Contact::none;  ///< It holds only while that lasts.
    Values wanted{};
    Values now{};
  };

  double blend_time_;
  std::unordered_map<std::uint64_t, Correction> corrections_;
};

}  // namespace dtc::proxy
