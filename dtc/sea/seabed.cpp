#include "dtc/sea/seabed.hpp"

#include <algorithm>

namespace dtc::sea {
namespace {

/// A query of samples succeeds even if some of them are pending.
Status unless_pending(const Status& status, const auto& samples) {
  const bool waits =
      std::ranges::any_of(samples, [](const auto& each) { return each.presence == Presence::pending; });
  return status && waits ? pending() : status;
}

ReadPlaces undisturbed_ground(Backend& core) {
  return [&core](std::span<const Vec2> at, std::span<double> heights) {
    std::vector<GroundSample> samples(at.size());
    Status status = unless_pending(core.samples(at, samples), samples);
    std::ranges::transform(samples, heights.begin(),
                           [](const GroundSample& each) { return each.height - each.change; });
    return status;
  };
}

/// What is pending is asked for again in the next update.
bool note(Watch& watch, const Status& status) {
  return !status.is(ErrorCode::pending) && watch.errors.note(status);
}

}  // namespace

void Seabed::follow(Watch& watch) {
  const Tidings tidings = follower_->take();
  has_wintered_ = has_wintered_ || tidings.snow.has_value();
  // A change of the snowpack is everywhere. One of a feature, such as a lake, is not.
  if (tidings.snow && *tidings.snow != everywhere) freeze_.reset();
  if (!std::exchange(is_in_doubt_, false) && !tidings.supplies) return;
  // The weather replaces a supply too, and far more often than a host does.
  for (const std::shared_ptr<const BedChart>& each : soundings_) {
    const Result<bool> is_same = each->match(undisturbed_ground(watch.core));
    is_in_doubt_ = is_same.is(ErrorCode::pending);
    if (!note(watch, is_same.status()) || *is_same) continue;
    soundings_.clear();
    shoals_.clear();
    freeze_.reset();
    return;
  }
}

Result<std::shared_ptr<const BedChart>> Seabed::soundings(Backend& core, const Coast& coast) {
  if (coast.spacing == 0) return std::shared_ptr<const BedChart>();
  for (const std::shared_ptr<const BedChart>& each : soundings_) {
    if (each->coast() == coast) return each;
  }
  Result<BedChart> taken = BedChart::take(coast, undisturbed_ground(core));
  if (!taken) return taken.error();
  if (soundings_.size() > WaveBook::most_sets) soundings_.erase(soundings_.begin());
  return soundings_.emplace_back(std::make_shared<const BedChart>(std::move(*taken)));
}

std::vector<WeighedWaves> Seabed::weigh(Watch& watch, const WaveBook& book) {
  const std::vector<double> weights = book.weights(watch.clock);
  std::vector<WeighedWaves> weighed;
  decltype(shoals_) kept;
  // The largest coast must be ready within the notice of a new wind, however few the updates are.
  constexpr double steps_a_second = 120;
  const double passed = std::clamp(watch.clock - std::exchange(weighed_at_, watch.clock), 0.0, 1.0);
  const long steps = std::max(std::lround(steps_a_second * passed), 1L);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const std::shared_ptr<const WaveSet>& set = book.sets[i].set;
    if (weights[i] == 0 && watch.clock > set->start) continue;
    std::shared_ptr<Shoal>& shoal = kept[set] = shoals_[set];
    if (set->coast.spacing > 0 && !(shoal && shoal->is_ready())) {
      const Result<std::shared_ptr<const BedChart>> bed = soundings(watch.core, set->coast);
      const ReadPlaces read = [&](std::span<const Vec2> at, std::span<double> heights) {
        std::ranges::transform(at, heights.begin(), [&](Vec2 place) { return (*bed)->at(place); });
        return Status{};
      };
      if (!shoal) shoal = std::make_shared<Shoal>(set);
      bool goes_on = note(watch, bed.status());
      for (long step = 0; goes_on && step < steps; ++step)
        goes_on = note(watch, shoal->advance(read, weights[i] > 0));
    }
    if (weights[i] > 0) weighed.push_back({set, shoal && shoal->is_ready() ? shoal : nullptr, weights[i]});
  }
  shoals_ = std::move(kept);
  return weighed;
}

bool Seabed::is_prepared() const {
  return std::ranges::all_of(shoals_,
                             [](const auto& each) { return !each.second || each.second->is_ready(); });
}

std::shared_ptr<const IceMap> Seabed::ice(Watch& watch, const Coast& coast) {
  if (!std::exchange(has_wintered_, false) && freeze_ && freeze_->coast == coast) return ice_;
  const Winter winter = watch.core.winter();
  const Result<std::string> rules = watch.core.snow_rules();
  const std::optional<Tide> tide = watch.board.tide();
  const Freeze freeze{coast, rules ? *rules : "", winter.ice > 0, tide && tide->frozen};
  if (std::exchange(freeze_, freeze) == freeze) return ice_;
  if (!winter.has_rules || coast.spacing == 0) return ice_ = nullptr;
  const auto map = map_ice(coast, [&](std::span<const Vec2> at, std::span<double> ice) {
    std::vector<SnowSample> samples(at.size());
    Status status = unless_pending(watch.core.snow(at, samples), samples);
    std::ranges::transform(samples, ice.begin(), &SnowSample::ice);
    return status;
  });
  if (map.is(ErrorCode::pending)) freeze_.reset();
  if (note(watch, map.status())) ice_ = *map;
  return ice_;
}

}  // namespace dtc::sea
