#pragma once

#include <memory>
#include <optional>
#include <utility>

namespace dtc::detail {

/// What a `Core` or an `Environment` has of its state: it owns that, or has borrowed it. Not for hosts.
template <class State>
class Hold {
 public:
  Hold() = default;
  explicit Hold(std::shared_ptr<State> state) : owned_(std::move(state)) {}

  Hold borrow() const {
    Hold other;
    other.borrowed_ = lock();
    return other;
  }

  bool is_borrowed() const { return borrowed_.has_value(); }
  /// Null if it is borrowed.
  State* owned() const { return owned_.get(); }
  /// Null once it has been moved from, or its owner has gone.
  std::shared_ptr<State> lock() const { return borrowed_ ? borrowed_->lock() : owned_; }

 private:
  std::shared_ptr<State> owned_;
  std::optional<std::weak_ptr<State>> borrowed_;
};

}  // namespace dtc::detail
