#pragma once

#include <map>

#include "services/base/noticeboard.hpp"
#include "services/environment/codec.hpp"

namespace dtc::environment {

/// The id of the ground model's own record, beside `conditions_posting`.
inline constexpr std::uint64_t ground_posting = 1;

/// The weather and the time as the noticeboard has them. What this host says goes there first, and comes
/// back as a peer's would.
class Almanac {
 public:
  Status send(Noticeboard& board, double clock, std::span<const WeatherMessage> messages) const;
  static Status send(Noticeboard& board, const Calendar& calendar);
  static Status send(Noticeboard& board, const CloudDrift& drift);

  /// A posting that cannot be read changes nothing.
  Status take(const Posting& posting, Postbag& postbag);
  /// After some `take`, adds the messages from the earliest that is new, so that the latest still holds.
  void finish(Postbag& postbag);

  /// In their order.
  std::vector<SharedWeather> in_force() const;
  /// The data that those speak of.
  DataMask data() const;
  const Calendar& calendar() const { return calendar_; }
  const CloudDrift& drift() const { return drift_; }

  /// The value under `ground_posting`.
  const RecordValue& ground() const { return ground_; }
  /// Who wrote any of all this last.
  std::uint64_t latest_writer() const { return latest_.second; }
  /// Whether this host is in the act of skipping time, in which the ground must not wait for its turn.
  bool is_skipping() const { return is_skipping_; }
  void set_skipping(bool is_skipping) { is_skipping_ = is_skipping; }

 private:
  using Order = std::pair<std::uint64_t, std::uint64_t>;  // Rank and key.

  Status take_weather(const Posting& posting, Postbag& postbag);

  std::map<Order, SharedWeather> messages_;
  std::map<std::uint64_t, std::uint64_t> ranks_;  // Of those, by key.
  std::uint64_t highest_rank_ = 0;
  std::optional<Order> earliest_new_;
  Calendar calendar_;
  CloudDrift drift_;
  RecordValue ground_;
  std::pair<std::uint64_t, std::uint64_t> latest_;  // Time and writer.
  bool is_skipping_ = false;
};

}  // namespace dtc::environment
