#include "services/distribution/roster.hpp"

namespace dtc {
namespace {

double seconds_between(std::uint64_t from, std::uint64_t to) {
  return (to >= from ? static_cast<double>(to - from) : -static_cast<double>(from - to)) / microseconds;
}

Agreement agreement_of(const Member& member, std::uint64_t digest, std::uint64_t records_digest) {
  if (!member.shown.refusal.empty()) return Agreement::refused;
  if (!member.beat) return Agreement::unknown;
  const bool same_posts = member.beat->digest == digest;
  const bool same_records = member.beat->records.value_or(RecordLog{}).digest == records_digest;
  if (same_posts && same_records) return Agreement::agreed;
  const bool has_posts = same_posts || member.pulled == member.beat->digest || member.beat->digest == 0;
  return has_posts && (same_records || holds_records_of(member)) ? Agreement::behind : Agreement::differs;
}

}  // namespace

bool holds_records_of(const Member& member) {
  if (!member.beat || !member.beat->records) return true;
  const RecordLog& log = *member.beat->records;
  return log.run == member.records.run && member.records.covered.covers(log.end);
}

Member* Roster::hear(const Message& message, double now) {
  if (members_.size() >= max_peers && !members_.contains(message.writer)) {
    // Strangers must not crowd out the exercise's own.
    const auto refused =
        std::ranges::find_if(members_, [](const auto& entry) { return !entry.second.shown.refusal.empty(); });
    if (refused == members_.end() || !message.refusal.empty()) return nullptr;
    members_.erase(refused);
  }
  Member& member = members_[message.writer];
  member.heard = now;
  member.shown.writer = message.writer;
  member.shown.role = message.role;
  if (message.heartbeat) member.shown.name = message.heartbeat->name;
  return &member;
}

void Roster::time(Member& member, const Heartbeat& beat, std::uint64_t clock) const {
  member.to_echo = {member.shown.writer, beat.clock, clock};
  const auto echo = std::ranges::find(beat.echoes, writer_, &Echo::writer);
  if (echo == beat.echoes.end()) return;
  // As NTP does it, which takes both ways to be equally long.
  const double lag =
      std::max(seconds_between(echo->clock, clock) - static_cast<double>(echo->held) / microseconds, 0.0) / 2;
  const auto smooth = [](std::optional<double>& mean, double sample) {
    mean = std::lerp(mean.value_or(sample), sample, 0.25);
  };
  smooth(member.shown.lag, lag);
  smooth(member.shown.clock_offset, seconds_between(clock, beat.clock) + lag);
}

void Roster::count(Member& member, std::uint64_t last, bool arrived, double now) {
  constexpr std::uint64_t most_missing = 128;  // A longer gap is left to the digests.
  if (arrived) member.missing.erase(last);
  if (last <= member.sequence) return;
  const std::uint64_t first = std::exchange(member.sequence, last) + 1;
  const std::uint64_t end = arrived ? last : last + 1;
  if (first == 1 && !member.beat) return;  // We have only just joined.
  if (member.missing.size() + (end - first) > most_missing) {
    member.shown.messages_lost += end - first;
    return;
  }
  for (std::uint64_t number = first; number < end; ++number) member.missing.emplace(number, now);
}

std::vector<Echo> Roster::take_echoes(std::size_t most, std::uint64_t clock, double now) {
  std::vector<Member*> waiting;
  for (auto& entry : members_) {
    if (entry.second.to_echo.writer != 0) waiting.push_back(&entry.second);
  }
  std::ranges::sort(waiting, {},
                    [](const Member* member) { return std::pair(member->echoed, member->shown.writer); });
  std::vector<Echo> echoes;
  for (Member* member : std::span(waiting).first(std::min(most, waiting.size()))) {
    if (echoes.size() >= 2 && member->echoed > -infinity) break;  // Only newcomers are worth more bytes.
    member->echoed = now;
    echoes.push_back(std::exchange(member->to_echo, {}));
    echoes.back().held = clock - std::min(clock, echoes.back().held);
  }
  return echoes;
}

std::vector<PostBox> Roster::near_areas(double now) const {
  std::vector<PostBox> areas;
  for (const auto& [writer, member] : members_) {
    if (!is_live(member, now)) continue;
    areas.push_back(member.beat ? common(member.beat->near, member.beat->region) : all_tiles);
    if (areas.back() == all_tiles) return {all_tiles};
  }
  if (areas.empty()) areas.push_back(all_tiles);
  return areas;
}

std::vector<Peer> Roster::review(std::uint64_t digest, std::uint64_t records_digest, double now) {
  const double memory = std::max(60.0, 6 * heartbeat_interval());
  std::erase_if(members_, [&](const auto& entry) { return now - entry.second.heard > memory; });
  std::vector<Peer> peers;
  for (auto& [writer, member] : members_) {
    member.shown.agreement = agreement_of(member, digest, records_digest);
    if (member.shown.agreement == Agreement::agreed) member.pulled = digest;
    member.shown.silence = now - member.heard;
    peers.push_back(member.shown);
  }
  return peers;
}

}  // namespace dtc
