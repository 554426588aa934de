// The part of `Distribution` that takes in messages.

#include "services/distribution/distribution.hpp"

namespace dtc {
namespace {

std::string role_conflict(NetworkRole ours, NetworkRole theirs) {
  if (ours == NetworkRole::controller || theirs == NetworkRole::controller) return "";
  if (ours == NetworkRole::authority && theirs == NetworkRole::authority) return "it is an authority too";
  if ((ours == NetworkRole::peer) == (theirs == NetworkRole::peer)) return "";
  return theirs == NetworkRole::peer ? "its network.role is peer, and this exercise has an authority"
                                     : "it is in an exercise with an authority, and our network.role is peer";
}

}  // namespace

void Distribution::merge(FirstError& errors) {
  notes_.clear();
  reports_.clear();
  if (asker_.region() != wanted_region_) {
    asker_.start_over(wanted_region_);
    review_peers();
  }
  if (receive_) inbox_.poll(Receive{receive_}, errors);
  if (inbox_.empty() && replica_.unshown_tiles() == 0) return;
  const Result<std::uint64_t> clock = read_clock();
  if (!errors.note(clock.status())) return;
  for (Message& message : inbox_.take()) hear(message, *clock, errors);
  if (replica_.delays()) replica_.show(*clock);
}

std::string Distribution::objection(const Message& message, std::uint64_t clock) const {
  if (std::string conflict = role_conflict(settings_.role, message.role); !conflict.empty()) return conflict;
  std::uint64_t latest = std::max(message.epoch, message.heartbeat ? message.heartbeat->clock : 0);
  for (const StampedPost& each : message.posts) latest = std::max(latest, each.stamp.time);
  for (const RecordSlice& each : message.records) latest = std::max(latest, each.record.stamp.time);
  const double lead = (static_cast<double>(latest) - static_cast<double>(clock)) / microseconds;
  if (latest <= time() || lead <= settings_.max_clock_lead) return "";
  return fail({}, {"its clock is over ", settings_.max_clock_lead,
                   " s ahead; set the clocks, or raise network.max_clock_lead"})
      .message;
}

void Distribution::follow_epoch(const Message& message, const Member& member) {
  if (message.epoch == replica_.epoch()) return;
  const bool may_lead = message.role != NetworkRole::client && takes_posts(settings_, message.role);
  // An authority that has started afresh takes its clients back with it. An old message of its does not.
  const bool is_newer = settings_.role == NetworkRole::client ? message.epoch >= member.epoch
                                                              : message.epoch > replica_.epoch();
  if (may_lead && is_newer) {
    begin_epoch(message.epoch);
  } else {
    has_news_ = has_news_ || message.epoch < replica_.epoch();
  }
}

void Distribution::hear(Message& message, std::uint64_t clock, FirstError& errors) {
  const bool is_counted = !message.refusal.empty();
  if (!is_counted) message.refusal = objection(message, clock);
  const bool is_newcomer = !roster_.members().contains(message.writer);
  Member* member = roster_.hear(message, now_);
  if (member && is_newcomer) has_news_ = true;
  if (!member || !message.refusal.empty()) {
    if (!is_counted) inbox_.count_refusal();
    if (member && std::exchange(member->shown.refusal, message.refusal) != message.refusal)
      errors.warn(
          fail({}, {"the messages of peer ", message.writer, " are refused: ", message.refusal}).message);
    return;
  }
  ++received_;
  if (message.heartbeat) {
    member->shown.refusal.clear();
    roster_.time(*member, *message.heartbeat, clock);
  }
  follow_epoch(message, *member);
  member->epoch = std::max(member->epoch, message.epoch);
  if (message.epoch != replica_.epoch()) return;

  // A transport that routes by zone leaves gaps on purpose.
  if (takes_posts(settings_, message.role) && (settings_.zone_cells == 0 || asker_.region() == all_tiles)) {
    if (message.sequence != 0) Roster::count(*member, message.sequence, true, now_);
    if (message.heartbeat) Roster::count(*member, message.heartbeat->sequence, false, now_);
  }
  if (message.heartbeat) {
    member->beat = *std::move(message.heartbeat);
    member->beat->echoes = {};
  }
  if (takes_posts(settings_, message.role)) trade_.take(message, *member, now_);
  if (!errors.note(take_posts(message, clock))) return;
  if (message.to != 0 && message.to != settings_.writer) return;
  asker_.hear(message);
  if (send_) trade_.hear_question(message);
  if (message.repair && send_) {
    outbox_.repeat(message.repair->missing);
    answerer_.hear(message.writer, *message.repair);
  }
  for (std::vector<std::byte>& note : message.notes)
    notes_.push_back({message.writer, message.role, std::move(note)});
}

Status Distribution::take_posts(const Message& message, std::uint64_t clock) {
  if (message.posts.empty() || !takes_posts(settings_, message.role)) return {};
  if (settings_.role != NetworkRole::authority && asker_.region() == all_tiles)
    return replica_.merge(message.posts, clock);
  std::vector<StampedPost> posts = message.posts;
  std::erase_if(posts, [&](const StampedPost& each) { return !contains(asker_.region(), each.index); });
  if (settings_.role != NetworkRole::authority) return replica_.merge(posts, clock);
  // Clients listen to the authority alone, so it passes on what a controller says.
  if (message.role == NetworkRole::controller) return replica_.merge(posts, clock, &outbox_.fresh());
  Status status = replica_.keep_news(posts, message.writer);
  if (!posts.empty()) reports_.push_back({message.writer, std::move(posts)});
  return status;
}

}  // namespace dtc
