#include "services/distribution/record_trade.hpp"

#include <random>

#include "services/distribution/asker.hpp"

namespace dtc {
namespace {

// The most bytes that these take in a message.
constexpr std::size_t slice_size = 48;
constexpr std::size_t interval_size = 32;

constexpr std::size_t max_partial_bytes = 1U << 20U;  // From one peer.
constexpr std::size_t max_intervals = 4096;
constexpr std::size_t remembered_digests = 256;
constexpr std::size_t messages_per_turn = 16;  // Of questions, or of answers to one asker.
constexpr std::size_t askers_per_round = 8;

constexpr double client_rate = 500;            // Records a second,
constexpr double client_burst = 5000;          // after so many at once.
constexpr std::size_t bytes_per_charge = 256;  // A longer record counts as several.
constexpr double client_pause = 1;             // s without a pull, for a client that is over its rate.

bool is_paused(const HeardLog& heard, double now) {
  return now - heard.held_back < client_pause;
}

void drop_partial(HeardLog& heard, const RecordKey& key) {
  if (const auto node = heard.partials.extract(key))
    heard.partial_bytes -= node.mapped().record.value.size() + sizeof(HeardLog::Partial);
}

void hold_all(HeardLog& heard, const RecordLog& log) {
  heard.covered.add({0, log.end});
  std::erase_if(heard.partials, [&](const auto& each) {
    if (each.second.last_position > log.end) return false;
    heard.partial_bytes -= each.second.record.value.size() + sizeof(HeardLog::Partial);
    return true;
  });
}

}  // namespace

RecordTrade::RecordTrade(Records& records, Roster& roster, Outbox& outbox, const NetworkSettings& settings)
    : records_(records),
      roster_(roster),
      outbox_(outbox),
      settings_(settings),
      run_(std::random_device()() | 1U) {}

std::optional<RecordLog> RecordTrade::log() const {
  // No peer knows the digest of half a pull, so each would fetch that half back. An authority passes it on.
  if (source_ != 0 && settings_.role != NetworkRole::authority) return log_before_pull_;
  if (records_.empty()) return std::nullopt;
  return RecordLog{run_, records_.end(), records_.digest()};
}

void RecordTrade::clear() {
  fresh_ = {};
  asked_of_us_.clear();
  digests_.clear();
  source_ = 0;
  last_pull_ = -infinity;
  for (auto& entry : roster_.members()) entry.second.records = {};
}

bool RecordTrade::take(const RecordSlice& slice, const Message& message, HeardLog& heard) {
  const auto& [key, bytes, stamp] = slice.record;
  // Clients listen to the authority alone, so it passes on what it takes.
  const bool pass_on = settings_.role == NetworkRole::authority;
  if (bytes.size() == slice.size) {
    records_.merge(std::make_shared<const StampedRecord>(slice.record), pass_on);
  }
  const auto earlier = heard.partials.find(key);
  if (earlier != heard.partials.end() && earlier->second.record.stamp > stamp) return true;
  const StampedRecord* ours = records_.find(key);
  const bool is_known = ours && ours->stamp >= stamp;
  if (earlier != heard.partials.end() && (is_known || earlier->second.record.stamp != stamp ||
                                          earlier->second.record.value.size() != slice.size))
    drop_partial(heard, key);
  if (is_known) return true;

  if (!heard.partials.contains(key)) {
    if (heard.partial_bytes >= max_partial_bytes) return false;
    heard.partials[key].record = {key, std::vector<std::byte>(slice.size), stamp};
    heard.partial_bytes += slice.size + sizeof(HeardLog::Partial);
  }
  HeardLog::Partial& partial = heard.partials[key];
  std::ranges::copy(bytes, partial.record.value.begin() + slice.offset);
  partial.filled.add({slice.offset, slice.offset + bytes.size()});
  partial.last_position = std::max(partial.last_position, message.holds ? message.holds->interval.to : 0);
  if (partial.filled.covers(slice.size)) {
    records_.merge(std::make_shared<const StampedRecord>(partial.record), pass_on);
    drop_partial(heard, key);
  }
  return true;
}

bool RecordTrade::take_from_client(const RecordSlice& slice, const Message& message, HeardLog& heard,
                                   double now) {
  const auto& [key, bytes, stamp] = slice.record;
  const StampedRecord* ours = records_.find(key);
  if (ours && (bytes.size() == slice.size ? !supersedes(slice.record, *ours) : ours->stamp >= stamp))
    return true;
  heard.paid_until = std::max(heard.paid_until, now - client_burst / client_rate);
  if (heard.paid_until >= now) {
    heard.held_back = now;
    return false;
  }
  const std::size_t charges = 1 + bytes.size() / bytes_per_charge;
  heard.paid_until += static_cast<double>(charges) / client_rate;
  if (is_open_to_clients(key)) return take(slice, message, heard);
  records_.write(key, ours ? ours->value : std::vector<std::byte>{}, {stamp.time + 1, settings_.writer});
  return true;
}

void RecordTrade::take(const Message& message, Member& member, double now) {
  HeardLog& heard = member.records;
  const RecordLog* log = member.beat && member.beat->records ? &*member.beat->records : nullptr;
  // A writer that has started again has another log.
  const std::uint32_t run = message.holds ? message.holds->run : log ? log->run : heard.run;
  if (run != heard.run) heard = {run};
  bool kept = true;
  const bool is_client = message.role == NetworkRole::client;
  for (const RecordSlice& slice : message.records)
    kept = (is_client ? take_from_client(slice, message, heard, now) : take(slice, message, heard)) && kept;
  if (message.holds && kept) {
    const bool fills_first_gap = heard.covered.covers(message.holds->interval.from);
    if (fills_first_gap || heard.covered.size() < max_intervals) heard.covered.add(message.holds->interval);
    if (message.writer == source_ && message.to == settings_.writer) last_answer_ = now;
  }
  if (log && log->run == run && log->digest == records_.digest()) hold_all(heard, *log);
}

void RecordTrade::hear_question(const Message& message) {
  if (message.wants.empty() || (asked_of_us_.size() >= max_peers && !asked_of_us_.contains(message.writer)))
    return;
  Intervals& asked = asked_of_us_[message.writer];
  for (const auto& [run, interval] : message.wants) {
    if (run == run_ && asked.size() < max_intervals)
      asked.add({interval.from, std::min(interval.to, records_.end())});
  }
}

void RecordTrade::send(Intervals& intervals, std::uint64_t to, std::size_t messages) {
  for (; messages > 0 && !intervals.empty() && outbox_.has_room(); --messages) {
    const Interval wanted = intervals.front();
    Message message = outbox_.blank(to);
    std::uint64_t position = wanted.from;
    for (std::size_t room = outbox_.capacity() - interval_size; position < wanted.to && room > slice_size;) {
      const auto [start, record] = records_.at(position);
      position = std::min(std::max(position, start), wanted.to);
      if (!record || position == wanted.to) break;
      const std::size_t size = record->value.size();
      const std::size_t offset = position - start;
      const std::size_t count = std::min(size - offset, room - slice_size);
      const bool is_cut_needlessly = count < size && offset == 0 && !message.records.empty();
      if (is_cut_needlessly) break;
      const auto bytes = std::span(record->value).subspan(offset, count);
      message.records.push_back({{record->key, {bytes.begin(), bytes.end()}, record->stamp},
                                 static_cast<std::uint32_t>(offset),
                                 static_cast<std::uint32_t>(size)});
      room -= slice_size + count;
      position += count + (offset + count == size ? 1 : 0);
    }
    message.holds = {run_, {wanted.from, position}};
    if (!outbox_.send(message)) return;
    intervals.drop_before(position);
  }
}

void RecordTrade::send_changes() {
  for (const auto& [position, record] : records_.take_outgoing())
    fresh_.add({position, position + record->value.size() + 1});
  send(fresh_, 0, SIZE_MAX);
}

void RecordTrade::repair(double now) {
  if (digests_.empty() || digests_.back() != records_.digest()) digests_.push_back(records_.digest());
  if (digests_.size() > remembered_digests) digests_.pop_front();
  ask(now);
  for (std::size_t turns = std::min(asked_of_us_.size(), askers_per_round); turns > 0; --turns) {
    auto next = asked_of_us_.upper_bound(last_asker_);
    if (next == asked_of_us_.end()) next = asked_of_us_.begin();
    last_asker_ = next->first;
    send(next->second, next->first, messages_per_turn);
    if (next->second.empty()) asked_of_us_.erase(next);
  }
}

void RecordTrade::choose_source(double now) {
  std::vector<Member*> lacking;
  std::vector<std::uint64_t> vouched;
  for (auto& [writer, member] : roster_.members()) {
    if (!member.beat || !member.beat->records || member.beat->records->run != member.records.run) continue;
    if (!roster_.is_live(member, now) || !takes_posts(settings_, member.shown.role)) continue;
    if (holds_records_of(member)) {
      vouched.push_back(member.beat->records->digest);
    } else if (!is_paused(member.records, now)) {
      lacking.push_back(&member);
    }
  }
  Member* best = nullptr;
  for (Member* member : lacking) {
    const RecordLog& log = *member->beat->records;
    if (std::ranges::find(digests_, log.digest) != digests_.end()) {
      hold_all(member->records, log);
      continue;
    }
    // A peer may have replaced a record between its heartbeat and its answer. So its digest only puts off a
    // pull from another that has the same, while it lives to tell.
    if (std::ranges::find(vouched, log.digest) != vouched.end()) continue;
    if ((member->beat->settled || now - last_pull_ >= busy_interval) &&
        (!best || member->records.asked < best->records.asked))
      best = member;
  }
  if (!best) return;
  best->records.asked = now;
  // The many short pulls from a client that is over its rate must not put off those from the busy.
  if (now - best->records.held_back >= busy_interval) last_pull_ = now;
  log_before_pull_ = log();
  source_ = best->shown.writer;
  goal_ = best->beat->records->end;
  last_question_ = last_answer_ = -infinity;
}

void RecordTrade::ask(double now) {
  auto source = roster_.members().find(source_);
  if (source == roster_.members().end() || source->second.records.covered.covers(goal_) ||
      is_paused(source->second.records, now) ||
      now - std::max(last_answer_, source->second.records.asked) >
          give_up_time + 5 * round_trip(source->second, settings_)) {
    source_ = 0;
    choose_source(now);
    source = roster_.members().find(source_);
  }
  if (source_ == 0 || !outbox_.has_room()) return;
  // An answer streams in by itself, so only silence calls for another question.
  if (now - std::max(last_question_, last_answer_) < round_trip(source->second, settings_)) return;
  last_question_ = now;
  const HeardLog& heard = source->second.records;
  const std::size_t per_message = outbox_.capacity() / interval_size;
  const std::vector<Interval> gaps = heard.covered.gaps(goal_, per_message * messages_per_turn);
  Message message = outbox_.blank(source_);
  for (std::size_t i = 0; i < gaps.size() && outbox_.has_room(); ++i) {
    message.wants.push_back({heard.run, gaps[i]});
    if (message.wants.size() < per_message && i + 1 < gaps.size()) continue;
    outbox_.send(message);
    message.wants.clear();
  }
}

}  // namespace dtc
