#pragma once

#include <map>

#include "adapters/dis/process.hpp"
#include "adapters/dis/ties.hpp"

namespace dtc::dis {

/// The smoke, dust and flares of other simulators. Every gateway hears them, so each releases them unshared;
/// and what is unshared is never sent.
class HeardEffects {
 public:
  explicit HeardEffects(const Ties& ties) : ties_(ties) {}
  HeardEffects(const HeardEffects&) = delete;
  HeardEffects& operator=(const HeardEffects&) = delete;
  ~HeardEffects() { forget(); }

  Status hear(const EnvironmentalProcess& process);
  Status hear(const Detonation& burst, std::uint32_t timestamp);
  /// Puts out the processes that have fallen silent.
  void advance(double step);
  void forget();

 private:
  struct Known {
    std::uint16_t sequence = 0;
    double heard = 0;
    double began = 0;
    std::optional<Release> burning;  // Until we put it out.
    bool ended = false;
  };

  Status follow(const EnvironmentalProcess& process, Known& known);
  /// Smoke near the ground comes from the ground, since two simulators' terrains seldom agree.
  void settle(Release& release) const;
  Status release(const Release& release, bool is_new);
  void put_out(Known& known);

  const Ties& ties_;
  std::map<EntityId, Known> processes_;
  std::map<std::uint64_t, double> rounds_;  // When each was heard, by its key.
  double now_ = 0;
};

}  // namespace dtc::dis
