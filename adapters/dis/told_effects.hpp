#pragma once

#include <map>
#include <set>

#include "adapters/dis/ties.hpp"

namespace dtc::dis {

/// Sends an Environmental Process for each effect that this core has released for its replicas.
class ToldEffects {
 public:
  explicit ToldEffects(const Ties& ties) : ties_(ties), next_number_(ties.link.first_process) {}

  Status advance(double now);

 private:
  struct Told {
    Effect effect;
    std::uint16_t number = 0;
    std::uint16_t sequence = 0;
    double due = 0;
    int farewells = 0;  // That have been sent.
    bool active = true;
  };

  std::optional<std::uint16_t> free_number();
  Status tell(Told& told, double now) const;

  const Ties& ties_;
  std::map<EffectId, Told> told_;
  std::set<std::uint16_t> numbers_;  // In use.
  std::uint16_t next_number_;
  double next_look_ = 0;
};

}  // namespace dtc::dis
