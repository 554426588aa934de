#pragma once

#include <map>

#include "dtc/facade/followers.hpp"
#include "dtc/sea/shipping.hpp"
#include "services/sea/bed_chart.hpp"
#include "services/sea/wave_book.hpp"

namespace dtc::sea {

/// What the core's ground and ice do to the waves. It is worked out from the undisturbed ground, so that a
/// replica which joins late gets the same. For the driving thread.
class Seabed {
 public:
  explicit Seabed(Backend& core) : follower_(core.followers().add()) {}

  /// Forgets what the host's terrain, or the winter, has outdated.
  void follow(Watch& watch);

  /// Null if the coast has no spacing.
  Result<std::shared_ptr<const BedChart>> soundings(Backend& core, const Coast& coast);
  /// The sets that have some weight. Those that are yet to fade in are prepared a little.
  std::vector<WeighedWaves> weigh(Watch& watch, const WaveBook& book);
  bool is_prepared() const;
  std::shared_ptr<const IceMap> ice(Watch& watch, const Coast& coast);

 private:
  /// What decides where there is ice.
  struct Freeze {
    Coast coast;
    std::string rules;
    bool has_ice = false;
    bool is_frozen_over = false;
    friend bool operator==(const Freeze&, const Freeze&) = default;
  };

  std::shared_ptr<Follower> follower_;
  std::vector<std::shared_ptr<const BedChart>> soundings_;
  std::map<std::shared_ptr<const WaveSet>, std::shared_ptr<Shoal>> shoals_;
  double weighed_at_ = infinity;
  bool is_in_doubt_ = false;  // Whether the terrain is the one that was sounded.
  bool has_wintered_ = true;  // Since the ice was looked at.
  std::optional<Freeze> freeze_;
  std::shared_ptr<const IceMap> ice_;
};

}  // namespace dtc::sea
