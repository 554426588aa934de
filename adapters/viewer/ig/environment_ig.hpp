#pragma once

#include <chrono>
#include <map>

#include <dtc/core.hpp>
#include <dtc/environment.hpp>
#include <dtc/sea.hpp>

#include "adapters/viewer/http/tab.hpp"

namespace dtc::viewer {

/// One page's agent of the environment. It tells the page what has changed of the sky, the sprites and the
/// lights. For one thread.
class EnvironmentIg {
 public:
  /// All four outlive it.
  EnvironmentIg(Environment& environment, const Core& core, const Sea& sea, Tab& tab)
      : environment_(environment), core_(core), sea_(sea), tab_(tab) {}
  EnvironmentIg(const EnvironmentIg&) = delete;
  EnvironmentIg& operator=(const EnvironmentIg&) = delete;
  ~EnvironmentIg();

  /// It does nothing if the last time was just now, or if the page is behind.
  Status draw(const Vec3& eye);

 private:
  using Clock = std::chrono::steady_clock;

  /// A visual that the page has.
  struct Shown {
    Clock::time_point sent;
    std::vector<Sprite> sprites;
    bool is_stale = false;
  };

  Status join();
  void tell_of_sky(const EnvironmentFrame& frame);
  void tell_of_visuals(const EnvironmentFrame& frame);
  std::vector<const Visual*> most_seen(std::span<const Visual> visuals) const;

  Environment& environment_;
  const Core& core_;
  const Sea& sea_;
  Tab& tab_;
  std::optional<AgentId> agent_;
  Vec3 eye_;
  Condition land_;  // Where the eye was last over land.
  Clock::time_point next_frame_;
  std::map<EffectId, Shown> shown_;
  std::string last_sky_;
  std::string last_lamps_;
};

}  // namespace dtc::viewer
