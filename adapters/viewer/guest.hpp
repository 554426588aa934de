#pragma once

#include <condition_variable>
#include <thread>

#include "adapters/viewer/ig/environment_ig.hpp"
#include "adapters/viewer/ig/ground_ig.hpp"
#include "adapters/viewer/sea/sea_ig.hpp"
#include "adapters/viewer/world/world.hpp"

namespace dtc::viewer {

/// Keeps one page's picture current, on a thread of its own. While the page is behind, nothing is picked up,
/// and its changes wait in the core's mailbox. Any thread may call it, and only the destructor waits.
class Guest {
 public:
  Guest(std::shared_ptr<Tab> tab, const World& world, double stall_time);
  Guest(const Guest&) = delete;
  Guest& operator=(const Guest&) = delete;
  ~Guest();

  void hear(ViewRequest request);
  void note(const ChangedFeature& change);
  /// The undisturbed snow has changed in an area.
  void note_snow(const Box2& area);
  std::optional<Vec3> eye() const;

 private:
  using Clock = std::chrono::steady_clock;

  /// What has come from other threads.
  struct Inbox {
    std::optional<Budgets> budgets;
    std::vector<Probe> probes;
    std::vector<ChangedFeature> features;
    bool many_features = false;
    Box2 snow = nowhere;
  };

  void run();
  void take(Inbox inbox);
  Status work(const Eye& eye);
  Result<bool> send_scenery(const Core& core, Vec2 eye);

  std::shared_ptr<Tab> tab_;
  const World& world_;
  double stall_time_;

  mutable std::mutex mutex_;
  std::condition_variable woken_;
  Inbox inbox_;
  std::optional<Eye> eye_;
  int unapplied_ = 0;
  Clock::time_point waiting_since_;
  bool leaving_ = false;
  std::optional<SeaIg> sea_;  // From the first request for it.

  // Of its own thread.
  GroundIg ground_;
  SceneryIg scenery_;
  EnvironmentIg environment_;
  const Core* shown_ = nullptr;
  std::uint64_t moves_ = 0;
  std::uint64_t moved_at_ = 0;  // In the world's updates.
  std::string last_mail_;
  std::string last_winter_;
  std::thread thread_;
};

}  // namespace dtc::viewer
