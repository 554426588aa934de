#pragma once

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "services/base/noticeboard.hpp"
#include "services/sea/ripples.hpp"
#include "services/sea/wake.hpp"

namespace dtc::sea {

inline constexpr std::size_t max_splashes = 4096;
inline constexpr double least_vessel = 0.125;  ///< m of length or beam.

/// The legs of the tracks and the splashes that still show. Each is one record, and is held as that reads, so
/// that replicas hold the same. What is not shared has an odd key, and is not posted.
class StirringBook {
 public:
  /// Takes all, or none. A report that its track foretold only confirms that, once a second.
  Status report(Noticeboard& board, std::span<const VesselReport> vessels, double clock);
  Status splash(Noticeboard& board, const Splash& splash, double clock);
  /// A value that cannot be read changes nothing.
  Status take(std::uint64_t key, std::span<const std::byte> value, double clock);
  void forget_ended(double clock);

  const WakeTracks& tracks() const { return tracks_; }
  const Splashes& splashes() const { return splashes_; }

 private:
  struct Held {
    std::uint64_t id = 0;  // Of the vessel or the splash.
    bool is_leg = false;
    double start = 0;
    double end = 0;
  };

  Status follow(Noticeboard& board, const VesselReport& vessel, double clock);
  std::uint64_t free_key(std::uint64_t writer, bool shared);
  Status publish(Noticeboard& board, std::uint64_t key, const std::vector<std::byte>& value, double clock);
  void hold(const WakeLeg& leg, double clock);
  void hold(const TimedSplash& splash, std::uint64_t key, double clock);
  void drop(std::uint64_t key);

  WakeTracks tracks_;
  Splashes splashes_;
  std::unordered_map<std::uint64_t, Held> held_;  // By key.
  // A record lasts for good, so keys are used again.
  std::unordered_set<std::uint64_t> own_keys_;
  std::set<std::uint64_t> free_keys_;
  std::uint64_t unshared_ = 0;
  double last_sweep_ = 0;
};

}  // namespace dtc::sea
