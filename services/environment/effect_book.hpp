#pragma once

#include <map>
#include <unordered_map>

#include "services/base/noticeboard.hpp"
#include "services/environment/messages.hpp"

namespace dtc::environment {

/// The effects that are under way, and the entities that have moved lately. What is shared goes to the
/// noticeboard, and comes back from there as a peer's would; the rest goes straight to the postbag.
class EffectBook {
 public:
  /// Gives the effect an id, if it has none.
  Result<EffectId> release(Noticeboard& board, Effect effect, Postbag& postbag);
  Status stop(Noticeboard& board, EffectId id, double clock, Postbag& postbag);
  /// Takes all, or none. It passes on one report of an entity in each interval.
  Status report(Noticeboard& board, std::span<const EntityReport> entities, double clock, double interval,
                Postbag& postbag);

  /// A posting that cannot be read changes nothing.
  Status take(const Posting& posting, bool is_ours, double clock, Postbag& postbag);
  void forget_ended(double clock);
  void forget_all();

  std::size_t size() const { return effects_.size(); }
  /// In the order of their ids.
  std::vector<Effect> effects() const;
  std::vector<TimedEntity> entities() const;

 private:
  struct Held {
    Effect effect;
    std::uint64_t key = 0;  // Of its record; zero if it has none.
  };

  std::uint64_t free_key(std::uint64_t writer);
  Status publish(Noticeboard& board, const Effect& effect, std::uint64_t key, Postbag& postbag);
  void hold(const Effect& effect, std::uint64_t key, Postbag& postbag);
  void hold(const TimedEntity& entity, Postbag& postbag);

  std::map<EffectId, Held> effects_;
  std::unordered_map<std::uint64_t, EffectId> ids_;  // By key.
  std::map<std::uint64_t, TimedEntity> entities_;
  // A record lasts for good, so the keys of made ids are used again.
  std::vector<std::uint64_t> own_keys_;
  std::size_t next_key_ = 0;
  std::uint64_t released_ = 0;
  double first_end_ = infinity;
  double last_sweep_ = 0;
};

}  // namespace dtc::environment
