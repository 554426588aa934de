#pragma once

#include <deque>

#include "capi/environment_twins.hpp"
#include "capi/scratch.hpp"

namespace dtc::capi {

/// Lends `call` the first of the messages' twins, which are `stride` bytes apart. That has been checked.
Status lend_messages(std::span<const WeatherMessage> messages, std::size_t stride, const auto& call) {
  std::deque<LentMessage> lent;
  Scratch scratch;
  Scratch::Lease room(scratch, messages.size() * stride);
  return call(
      room.lay_out(messages, stride, [&](const WeatherMessage& own) { return lent.emplace_back(own).c; }));
}

}  // namespace dtc::capi
