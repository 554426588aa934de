#pragma once

#include <functional>
#include <memory>

#include "services/base/first_error.hpp"
#include "services/ground/tile.hpp"

namespace dtc {

/// Carries each frame's changes of the ground to the services, in the order in which they were connected.
/// It keeps Boost.Signals2, which is slow to compile, in one source file.
class ChangeSignal {
 public:
  using Slot = std::function<void(std::span<const TileChange>, FirstError&)>;

  ChangeSignal();
  ~ChangeSignal();

  void connect(const Slot& slot);
  void operator()(std::span<const TileChange> changes, FirstError& errors) const;

 private:
  struct Signal;
  std::unique_ptr<Signal> signal_;
};

}  // namespace dtc
