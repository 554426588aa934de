#pragma once

#include <optional>

#include <dtc/dtc.hpp>
#include <dtc/nats/link.hpp>

#include "tests/support/scenes.hpp"

namespace dtc::test {

/// Sand, in zones of one cell: 12.8 m.
Settings zoned();

nats::LinkSettings options_for(const std::string& url, const Box2& region = everywhere);

/// A core, and its link once it has joined. Errors are thrown.
struct Node {
  explicit Node(const Settings& its_settings = zoned());
  explicit Node(const nats::LinkSettings& options, const Settings& its_settings = zoned());

  void frame();
  /// Rolls a wheel eastwards at 2 m/s, and calls `each_frame` on the way.
  void drive(double west, double east, double y, const std::function<void()>& each_frame = {});
  /// Stores and loads all, and shows the result.
  void sync();

  double change(Vec2 at) const { return sure(core.sample(at)).change; }
  std::string digest() const { return sure(core.digest()); }

  Settings settings;
  Core core;
  std::optional<nats::Link> link;
};

}  // namespace dtc::test
