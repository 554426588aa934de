#pragma once

#include <cstddef>
#include <functional>

namespace dtc::test {

/// What the rut of the `wheel` workload costs, when it is sent to a peer at 10 Hz.
struct RutCosts {
  double live_bytes_per_post = 0;  ///< All that its core sends, per post sent.
  double bulk_bytes_per_post = 0;  ///< All that passes either way until a late joiner has it, per post of it.
  double quiet_bytes_per_second = 0;  ///< All that passes either way in the minute after that.
  double memory = 0;                  ///< Bytes that its whole core holds at the end, once it is idle.
};

/// `heading` is in degrees, and `heap` gives the bytes that are allocated now.
RutCosts measure_rut(double metres, double heading, const std::function<double()>& heap);

}  // namespace dtc::test
