// The part of `Distribution` that runs a round of sending.

#include "services/distribution/distribution.hpp"
#include "services/distribution/pace.hpp"

namespace dtc {
namespace {

/// s without a change, after which digests that differ mean a loss, and not a message on its way.
constexpr double settling_time = 0.5;
constexpr std::size_t max_waiting_notes = 4096;

}  // namespace

void Distribution::post_note(std::vector<std::byte> bytes, std::uint64_t to) {
  if (!send_ || bytes.size() > note_size() || notes_out_.size() >= max_waiting_notes) return;
  notes_out_.emplace_back(outbox_.blank(to)).notes.push_back(std::move(bytes));
}

void Distribution::send_heartbeat(std::uint64_t clock, bool anyway) {
  const bool settled = now_ - last_change_ >= settling_time;
  const bool is_urgent = has_news_ || (settled && !said_settled_);
  const double wait = roster_.heartbeat_interval() * (is_urgent ? 0.25 : 1);
  if (now_ - last_heartbeat_ < wait - 1e-7 && !(anyway && has_news_)) return;
  last_heartbeat_ = now_;
  has_news_ = false;
  said_settled_ = settled;
  const std::optional<RecordLog> log = trade_.log();
  const std::size_t beat_size = log ? 144 : 120;
  constexpr std::size_t echo_size = 32;
  Message message = outbox_.blank();
  message.heartbeat = {
      settings_.name,
      clock,
      digest_,
      outbox_.sequence(),
      settled,
      asker_.region(),
      near_,
      roster_.take_echoes(std::min<std::size_t>((outbox_.capacity() - beat_size) / echo_size, 8), clock,
                          now_),
      log};
  outbox_.send(message);
}

Status Distribution::stamp_share(std::uint64_t clock, double step) {
  const std::size_t tiles = replica_.unstamped_tiles();
  if (tiles <= few_tiles) return replica_.stamp(clock, outbox_.fresh());
  // If all that is stamped goes out at once, it does so in lots, while the tiles are still in the cache.
  constexpr std::size_t lot = 128;
  const bool streams = send_ && step < settings_.send_interval && settings_.max_bandwidth == infinity &&
                       roster_.near_areas(now_) == std::vector{all_tiles};
  std::size_t left = share_of(tiles, step, settings_.send_interval);
  for (; streams && left > lot; left -= lot) {
    if (Status status = replica_.stamp(clock, outbox_.fresh(), lot); !status) return status;
    outbox_.open(send_, 0, true);
    outbox_.send_changes({&all_tiles, 1});
    if (Status status = outbox_.close(); !status) return status;
  }
  return replica_.stamp(clock, outbox_.fresh(), left);
}

void Distribution::send_share(bool distant_too, double step) {
  const bool spreads = (outbox_.unsent_tiles() > few_tiles || distant_backlog_ > 0) &&
                       step < settings_.distant_interval && settings_.max_bandwidth == infinity;
  outbox_.send_changes(distant_too && !spreads ? std::vector{all_tiles} : roster_.near_areas(now_));
  distant_backlog_ =
      spreads && outbox_.unsent_tiles() > 0 ? std::max(distant_backlog_, outbox_.unsent_tiles()) : 0;
  outbox_.send_distant(share_of(distant_backlog_, step, settings_.distant_interval));
}

Status Distribution::send_between_rounds(double step) {
  const bool stamps = replica_.unstamped_tiles() > few_tiles;
  if ((!speaks() && !archive_.saves()) || (!stamps && distant_backlog_ == 0)) return {};
  if (stamps) {
    const Result<std::uint64_t> clock = read_clock();
    if (Status status = clock ? stamp_share(*clock, step) : clock.status(); !status) return status;
  }
  // Under a cap, only a round knows how to share it out.
  if (!send_ || settings_.max_bandwidth < infinity) return {};
  outbox_.open(send_, 0, true);
  send_share(false, step);
  return outbox_.close();
}

Status Distribution::send(bool everything, double step) {
  const double elapsed = now_ - std::exchange(last_send_, now_);
  if (!speaks()) return everything ? Status{} : send_between_rounds(step);
  const Result<std::uint64_t> clock = read_clock();
  if (!clock) return clock.status();
  const bool is_busy = replica_.unstamped_tiles() > few_tiles && step < settings_.send_interval;
  if (Status status = stamp_share(*clock, step); !status) return status;
  if (digest_ != replica_.digests().total() || records_digest_ != records_.digest()) {
    digest_ = replica_.digests().total();
    records_digest_ = records_.digest();
    last_change_ = now_;
    said_settled_ = false;
  }
  if (send_) {
    outbox_.open(send_, elapsed, is_busy && settings_.max_bandwidth == infinity);
    for (const Message& note : std::exchange(notes_out_, {})) {
      if (outbox_.has_room()) outbox_.send(note);
    }
    const auto repair = [&] {
      asker_.ask(now_);
      trade_.repair(now_);
      answerer_.answer();
    };
    // Under a cap, repair gets a share however much is changing.
    const bool repair_first = outbox_.has_room() && ++rounds_ % 4 == 0;
    if (repair_first) repair();
    const bool distant_too = everything || now_ - last_distant_ >= settings_.distant_interval - 1e-7;
    if (distant_too) last_distant_ = now_;
    // Neither may keep the other out under a cap.
    if (rounds_ % 2 == 0) trade_.send_changes();
    send_share(distant_too, step);
    trade_.send_changes();
    if (!repair_first) repair();
    send_heartbeat(*clock, everything);
  }
  review_peers();
  return outbox_.close();
}

}  // namespace dtc
