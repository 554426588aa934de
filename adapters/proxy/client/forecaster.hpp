#pragma once

#include "adapters/proxy/messages.hpp"

namespace dtc::proxy {

/// Records what the host's supply commands answer while its modifiers move. The server will ask the same,
/// and then has the answers already. For the driving thread.
class Forecaster {
 public:
  /// While it lives, this thread's supplies go to that forecaster, or to none.
  class Recording {
   public:
    explicit Recording(Forecaster* forecaster);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();

   private:
    Forecaster* outer_;
  };

  /// Whether this thread's supplies go to any forecaster.
  static bool is_recording();

  // The same command, which is recorded. Any thread may run it.
  SupplyHeights recorded(SupplyHeights command);
  SupplyTriangles recorded(SupplyTriangles command);
  SupplyProfiles recorded(SupplyProfiles command);
  SupplyConditions recorded(SupplyConditions command);
  SupplyFeatures recorded(SupplyFeatures command);
  SupplySnow recorded(SupplySnow command);

  bool is_full() const { return size_ >= max_part_size; }
  /// Returns false if the answer is too large.
  bool add(const Question& question, const Answer& answer);
  std::vector<Forecast> take();

 private:
  template <class Ask, class C>
  C by_place(C command);
  template <class Ask, class C>
  C by_area(C command);

  std::vector<Forecast> forecasts_;
  std::size_t size_ = 0;
};

}  // namespace dtc::proxy
