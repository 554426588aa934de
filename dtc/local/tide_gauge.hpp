#pragma once

#include "services/distribution/records.hpp"
#include "services/sea/fades.hpp"

namespace dtc {

/// Reads the sea's level from its records, for a core that may have no `Sea`.
class TideGauge {
 public:
  /// Returns whether the records differ from those that it last read.
  bool read(const Records& records);

  /// As far as a fade has come. None if there is no sea.
  std::optional<Tide> at(double clock) const;
  /// The same, but a level that is on its way to another goes by steps.
  std::optional<Tide> stepped_at(double clock) const;
  /// The time from which it stays as it is.
  double still_from() const { return still_from_; }

 private:
  std::vector<std::byte> state_;
  std::vector<std::byte> waves_;
  std::vector<Tide> tides_;  // Of each set of trains, as is the next.
  std::vector<sea::FadeIn> fades_;
  double still_from_ = -infinity;
};

}  // namespace dtc
