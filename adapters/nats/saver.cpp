#include "adapters/nats/saver.hpp"

#include "services/base/text.hpp"

namespace dtc::nats {

Saver::Saver(const Bucket& bucket, const Layout& layout, std::size_t max_queue)
    : bucket_(bucket),
      layout_(layout),
      max_queue_(max_queue),
      worker_([this] { return step(); }, std::chrono::seconds(10)) {}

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
    waiting_[entry.key].swap(data);
    bytes_ += entry.data.size() - (data ? data->size() : 0);
  }
  worker_.wake();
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

Result<bool> Saver::step() {
  std::unique_lock lock(mutex_);
  if (waiting_.empty()) return false;
  auto next = waiting_.upper_bound(last_);
  if (next == waiting_.end()) next = waiting_.begin();
  const auto [key, data] = *next;
  last_ = key;
  lock.unlock();

  const Result<bool> stored = merge(layout_.key(key), *data);
  if (!stored) return stored.error();
  lock.lock();
  if (*stored && next->second == data) {
    bytes_ -= data->size();
    waiting_.erase(next);
  }
  return true;
}

Result<bool> Saver::merge(const std::string& key, const Bytes& data) {
  const Result<Value> old = bucket_.get(key);
  if (!old) return old.error();
  const Result<Bytes> merged = old->data.empty() ? data : merge_entries(old->data, data);
  if (!merged) {
    return fail(merged.error().code, {"cannot merge with ", key, " in the bucket ", bucket_.name(),
                                      ", which is left as it is: ", merged.error().message});
  }
  if (*merged == old->data) return true;
  Result<bool> written = bucket_.replace(key, *merged, old->revision);
  if (written && *written) ++written_;
  return written;
}

}  // namespace dtc::nats
