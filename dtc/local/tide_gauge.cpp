#include "dtc/local/tide_gauge.hpp"

#include <algorithm>

#include "dtc/local/record_copy.hpp"
#include "proto/sea.pb.h"
#include "services/base/record_bytes.hpp"

namespace dtc {
namespace {

constexpr double step = 0.1;  // m. Each costs mobility all of its maps.

RecordKey key_of(std::uint64_t id) {
  return {static_cast<EntryKey::Kind>(PostingKind::weather), id};
}

}  // namespace

bool TideGauge::read(const Records& records) {
  const bool new_state = renew(state_, records.find(key_of(sea_posting)));
  if (!renew(waves_, records.find(key_of(sea::waves_posting))) && !new_state) return false;
  tides_.clear();
  fades_.clear();
  still_from_ = -infinity;
  wire::SeaStateRecord state;
  if (state_.empty() || !parse(state_, state)) return true;
  wire::WavesRecord waves;
  if (!parse(waves_, waves)) waves.Clear();
  for (const auto& set : waves.sets()) {
    tides_.push_back({set.level(), set.frozen()});
    fades_.push_back({set.start(), set.fade()});
    if (tides_.back() != tides_.front()) still_from_ = infinity;
  }
  if (still_from_ == infinity) still_from_ = fades_.back().start + fades_.back().seconds;
  if (tides_.empty()) tides_.push_back({state.level(), state.frozen()});
  return true;
}

std::optional<Tide> TideGauge::at(double clock) const {
  if (tides_.empty()) return std::nullopt;
  Tide tide = tides_.back();
  if (clock < still_from_) {
    tide = {.level = 0, .frozen = true};
    auto set = tides_.begin();
    for (const double weight : sea::weights_of(fades_, clock)) {
      tide.level += weight * weight * set->level;
      tide.frozen = tide.frozen && (set->frozen || weight == 0);
      ++set;
    }
  }
  // A `Sea` warns of such a record.
  return std::abs(tide.level) <= 1e9 ? std::optional(tide) : std::nullopt;
}

std::optional<Tide> TideGauge::stepped_at(double clock) const {
  std::optional<Tide> tide = at(clock);
  if (!tide || clock >= still_from_) return tide;
  const double first = tides_.front().level;
  tide->level = first + step * std::trunc((tide->level - first) / step);
  return tide;
}

}  // namespace dtc
