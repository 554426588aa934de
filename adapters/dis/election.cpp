#include "adapters/dis/election.hpp"

#include <algorithm>
#include <tuple>

namespace dtc::dis {
namespace {

constexpr double missed_beats = 6;  // After which a gateway has left. A new one listens for as long.
constexpr double claiming_beats = 2.5;

}  // namespace

void Election::hear(const Member& member, Standing standing, std::uint32_t term, double now) {
  latest_term_ = std::max(latest_term_, term);
  if (others_.size() >= max_peers && !others_.contains(member)) return;
  Other& other = others_.try_emplace(member).first->second;
  // A note that was overtaken must not bring it back.
  if (other.standing != Standing::leaving) other = {standing, term, now};
}

std::optional<Member> Election::leader() const {
  std::optional<Member> best;
  std::tuple rank(standing_, own_term_);
  if (leads()) best = self_;
  for (const auto& [member, other] : others_) {
    if (other.standing < Standing::elected) continue;
    const std::tuple claim(other.standing, other.term);
    if (best && (claim < rank || (claim == rank && *best < member))) continue;
    best = member;
    rank = claim;
  }
  return best;
}

void Election::advance(double now, bool able) {
  const double patience = missed_beats * heartbeat_;
  std::erase_if(others_, [&](const auto& entry) { return now - entry.second.heard > patience; });
  if (!able || duty_ == Duty::never) {
    standing_ = Standing::aside;
  } else if (duty_ == Duty::always) {
    standing_ = Standing::appointed;
  } else if (leader() != self_) {
    standing_ = Standing::eligible;
    const bool first = std::ranges::none_of(others_, [&](const auto& entry) {
      return entry.second.standing == Standing::eligible && entry.first < self_;
    });
    if (first && now >= patience && !leader()) {
      standing_ = Standing::elected;
      own_term_ = ++latest_term_;
      elected_at_ = now;
    }
  }
  const std::optional<Member> present = leader();
  if (present != leader_) ++changes_;
  leader_ = present;
}

bool Election::confirmed(double now) const {
  return standing_ == Standing::appointed || (leads() && now - elected_at_ >= claiming_beats * heartbeat_);
}

bool Election::follows() const {
  return leader_ && !leads();
}

bool Election::has_gateway(Simulator simulator) const {
  const auto next = others_.lower_bound({simulator});
  return simulator == self_.simulator || (next != others_.end() && next->first.simulator == simulator);
}

}  // namespace dtc::dis
