#pragma once

// The values of the environment's records. What is decoded has been checked as a host's own input is.

#include <optional>

#include "services/environment/calendar.hpp"
#include "services/environment/messages.hpp"

namespace dtc::environment {

using RecordValue = std::vector<std::byte>;

struct RankedWeather {
  std::uint64_t rank = 0;
  SharedWeather message;  ///< Null if one of that rank has overridden it.
};

RecordValue encode(const RankedWeather& weather);
RecordValue encode(const Calendar& calendar);
RecordValue encode(const CloudDrift& drift);
RecordValue encode(const Effect& effect);
RecordValue encode(const TimedEntity& entity);

Result<RankedWeather> decode_weather(std::span<const std::byte> value);
Result<Calendar> decode_calendar(std::span<const std::byte> value);
Result<CloudDrift> decode_drift(std::span<const std::byte> value);
/// An effect or an entity.
Result<ModelMessage> decode_effect(std::span<const std::byte> value);

}  // namespace dtc::environment
