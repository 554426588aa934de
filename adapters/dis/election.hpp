#pragma once

#include <cstdint>
#include <map>

#include <dtc/dis/gateway.hpp>

namespace dtc::dis {

/// A gateway. Its number is new at each start.
struct Member {
  Simulator simulator;
  std::uint64_t number = 0;
  friend auto operator<=>(const Member&, const Member&) = default;
};

/// In rising order of precedence.
enum class Standing : std::uint8_t { leaving, aside, eligible, elected, appointed };

/// Chooses the one gateway that computes. It stays so while it is heard; then the least of those that are
/// eligible starts a new term. Of two that claim it, the later term wins, and then the least.
class Election {
 public:
  Election(Member self, Duty duty, double heartbeat) : self_(self), duty_(duty), heartbeat_(heartbeat) {}

  void hear(const Member& member, Standing standing, std::uint32_t term, double now);
  void advance(double now, bool able);

  Standing standing() const { return standing_; }
  bool leads() const { return standing_ >= Standing::elected; }
  /// Whether it has led for long enough to have heard of a rival.
  bool confirmed(double now) const;
  /// Ours while we lead, and otherwise the latest.
  std::uint32_t term() const { return leads() ? own_term_ : latest_term_; }
  bool follows() const;
  /// Rises whenever the gateway that leads is another.
  std::uint64_t changes() const { return changes_; }
  bool has_gateway(Simulator simulator) const;

 private:
  struct Other {
    Standing standing = Standing::aside;
    std::uint32_t term = 0;
    double heard = 0;
  };

  /// Among those that claim it, this one too.
  std::optional<Member> leader() const;

  Member self_;
  Duty duty_;
  double heartbeat_;
  std::map<Member, Other> others_;
  Standing standing_ = Standing::aside;
  std::uint32_t own_term_ = 0;
  std::uint32_t latest_term_ = 0;
  double elected_at_ = 0;
  std::optional<Member> leader_;
  std::uint64_t changes_ = 0;
};

}  // namespace dtc::dis
