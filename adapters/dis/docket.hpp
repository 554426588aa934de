#pragma once

#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "adapters/dis/notes.hpp"

namespace dtc::dis {

/// Outside events, which every gateway keeps until one has dug them and sent the ground. So a successor can
/// take up what its leader left, and a leader is offered what it did not hear.
class Docket {
 public:
  Docket(Station& station, const Election& election) : station_(station), election_(election) {}

  void add(const Event& event, double now);
  /// Another gateway still waits for it.
  void take_offer(const Event& event, double now);
  void mark_done(std::uint64_t key, double now);
  /// Forgets all, for an exercise that starts anew.
  void clear();

  /// Digs the waiting events if it `digs`, and otherwise offers those that the leader is slow with.
  Status advance(double now, bool digs, const Outlet& outlet);

  /// Whether the core is at work on any.
  bool busy() const { return !started_.empty(); }
  bool has_news() const { return news_; }
  /// The keys for the next beat. Each goes into several.
  std::vector<std::uint64_t> announce();

 private:
  struct Waiting {
    Event event;
    double heard = 0;
    double offered = 0;
    std::uint64_t leader = 0;      ///< The election's changes when it was heard.
    std::optional<double> change;  ///< Of the ground at its middle, then.
  };
  struct Started {
    std::uint64_t key = 0;
    Vec2 at;
    double time = 0;
  };
  struct Notice {
    std::uint64_t key = 0;
    int beats = 0;
  };

  Status attend(Waiting& waiting, double now, bool digs, const Outlet& outlet);
  bool must_wait(const Waiting& waiting, double now) const;
  Status start(const Event& event, const GroundSample& ground, double now);
  Status finish_started(double now);
  /// Marks it done, and tells the others if we lead.
  void close(std::uint64_t key, double now);

  Station& station_;
  const Election& election_;
  std::vector<Waiting> waiting_;  ///< In the order that they came. Those no longer in `open_` are spent.
  std::unordered_set<std::uint64_t> open_;
  std::vector<Started> started_;
  std::unordered_map<std::uint64_t, double> done_;  ///< When each was last heard of.
  std::deque<Notice> notices_;
  double next_sweep_ = 0;
  bool news_ = false;
};

}  // namespace dtc::dis
