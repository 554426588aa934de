#pragma once

#include <array>

#include "adapters/dis/graticule.hpp"
#include "adapters/dis/ties.hpp"

namespace dtc::dis {

/// Sends, as Gridded Data in latitude and longitude, the data that our side was the last to change.
class ToldWeather {
 public:
  explicit ToldWeather(const Ties& ties) : ties_(ties) {}

  /// Takes all changes since the last call to be ours, but for those of these data.
  void notice(DataMask theirs = 0);
  /// Another simulator keeps these data up.
  void yield(DataMask theirs) { ours_ &= ~theirs; }
  /// Sends one field at most, so that a frame is not held up.
  Status advance(double now);

 private:
  /// The axes, and the place of each point in plan.
  bool lay_out();
  Status tell(std::span<const Datum> data, double now);

  const Ties& ties_;
  std::uint64_t revision_ = 0;
  DataMask ours_ = 0;
  DataMask unsent_ = 0;
  std::array<double, weather_data_count> sent_{};
  std::array<ClockTime, weather_data_count> sampled_{};  // A repeat has the same, so it can fill a gap.
  std::array<GridAxis, 3> axes_;
  std::vector<Bearings> points_;
};

}  // namespace dtc::dis
