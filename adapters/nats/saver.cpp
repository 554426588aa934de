#include "adapters/nats/saver.hpp"

#include <algorithm>

#include "services/base/text.hpp"

namespace dtc::nats {

Saver::Saver(const Bucket& bucket, const Layout& layout, std::size_t max_queue)
    : bucket_(bucket), layout_(layout), max_queue_(max_queue) {
  // An entry spends its time in round trips, so several go at once.
  for (int i = 0; i < 8; ++i) workers_.emplace_back([this] { return step(); }, std::chrono::seconds(10));
}

Status Saver::take(const SaveBatch& batch) {
  if (batch.entries.empty()) return {};
  if (full()) {
    return fail(ErrorCode::limit_exceeded,
                {"the queue for the bucket ", bucket_.name(), " is full, at max_queue = ", max_queue_,
                 " bytes; the core keeps the rest until there is room"});
  }
  const std::scoped_lock lock(mutex_);
  for (const Entry& entry : batch.entries) {
    auto data = std::make_shared<const Bytes>(entry.data.begin(), entry.data.end());
    waiting_[entry.key].data.swap(data);
    bytes_ += entry.data.size() - (data ? data->size() : 0);
  }
  for (Worker& worker : workers_) worker.wake();
  return {};
}

bool Saver::full() const {
  const std::scoped_lock lock(mutex_);
  return bytes_ >= max_queue_;
}

std::uint64_t Saver::unstored() const {
  const std::scoped_lock lock(mutex_);
  return waiting_.size();
}

std::string Saver::trouble() const {
  for (const Worker& worker : workers_) {
    if (std::string trouble = worker.trouble(); !trouble.empty()) return trouble;
  }
  return {};
}

Result<bool> Saver::step() {
  std::unique_lock lock(mutex_);
  if (waiting_.size() == busy_.size()) return false;
  auto next = waiting_.upper_bound(last_);
  while (next == waiting_.end() || busy_.contains(next->first)) {
    next = next == waiting_.end() ? waiting_.begin() : std::next(next);
  }
  last_ = next->first;
  const std::shared_ptr<const Bytes> data = next->second.data;
  busy_.insert(last_);
  lock.unlock();

  const Result<bool> stored =
      guarded([&] { return merge(layout_.key(next->first), *data, next->second.acknowledged); });
  lock.lock();
  busy_.erase(next->first);
  if (!stored) return stored.error();
  if (*stored && next->second.data == data) {
    bytes_ -= data->size();
    waiting_.erase(next);
  }
  return true;
}

void Saver::note_acknowledged(std::uint64_t begun) {
  const std::scoped_lock lock(mutex_);
  fenced_ = std::max(fenced_.load(), begun);
}

Result<bool> Saver::merge(const std::string& key, const Bytes& data, std::uint64_t& acknowledged) {
  if (fenced_ < acknowledged) {
    const std::uint64_t begun = ++ticks_;
    if (Status status = bucket_.fence(); !status) return status.error();
    note_acknowledged(begun);
  }
  const Result<Value> old = bucket_.get(key);
  if (!old) return old.error();
  const Result<Bytes> merged = old->data.empty() ? data : merge_entries(old->data, data);
  if (!merged) {
    return fail(merged.error().code, {"cannot merge with ", key, " in the bucket ", bucket_.name(),
                                      ", which is left as it is: ", merged.error().message});
  }
  if (*merged == old->data) return true;
  const std::uint64_t begun = ++ticks_;
  Result<bool> written = bucket_.replace(key, *merged, old->revision);
  if (!written || !*written) return written;
  ++written_;
  if (!bucket_.is_replicated()) return true;
  note_acknowledged(begun);
  acknowledged = ++ticks_;
  return false;
}

}  // namespace dtc::nats
