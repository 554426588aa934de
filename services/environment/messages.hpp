#pragma once

#include <deque>
#include <memory>
#include <span>

#include <dtc/effects.hpp>

namespace dtc::environment {

using SharedWeather = std::shared_ptr<const WeatherMessage>;

struct TimedEntity {
  EntityReport report;
  double clock = 0;
};

using ModelMessage = std::variant<SharedWeather, Effect, TimedEntity>;

/// What the models have yet to hear.
struct Postbag {
  /// Something that they heard has been taken back, so they must start afresh.
  bool is_void = false;
  std::deque<ModelMessage> messages;
};

}  // namespace dtc::environment
