#include "adapters/sqlite/autosave.hpp"

#include <cmath>
#include <utility>

namespace dtc::sqlite {
namespace {

constexpr std::size_t overhead = 160;  // Bytes that an entry or a batch takes, besides its data.

}  // namespace

Autosave::Autosave(StoreFile& file, const StoreSettings& settings)
    : file_(file), settings_(settings), acknowledged_(file.read(read_state)), epoch_(acknowledged_.epoch) {
  if (settings.access != Access::read_only) thread_ = std::thread(&Autosave::work, this);
}

Autosave::~Autosave() {
  if (!thread_.joinable()) return;
  {
    const Lock lock(mutex_);
    closing_ = true;
    release();
  }
  thread_.join();
}

void Autosave::release() {
  released_ = queue_.size();
  wanted_ = true;
  changed_.notify_all();
}

void Autosave::save(const SaveBatch& batch) {
  if (!std::isfinite(batch.time)) throw Failure{{ErrorCode::invalid_argument, "a save's time is not finite"}};
  Queued queued{{batch.time, batch.epoch}, overhead};
  for (const Entry& entry : batch.entries) {
    queued.batch.entries[entry.key].assign(entry.data.begin(), entry.data.end());
    queued.bytes += entry.data.size() + overhead;
  }
  Lock lock(mutex_);
  while (failure_ && !queue_.empty() && bytes_ + queued.bytes > settings_.max_queue) {
    // A save that does not fit in the queue has to be committed in parts.
    if (released_ == 0) release();
    changed_.wait(lock);
  }
  if (!failure_) {
    wanted_ = true;
    changed_.notify_all();
    throw Failure{failure_.error()};
  }
  if (batch.epoch < epoch_) {
    throw Failure{fault(file_.path(), "the store is from after a reset that this core has not had; resume it",
                        ErrorCode::invalid_argument)};
  }
  if (batch.epoch > epoch_) latest_.clear();
  epoch_ = batch.epoch;
  bytes_ += queued.bytes;
  for (const auto& [key, data] : queue_.emplace_back(std::move(queued)).batch.entries) latest_[key] = &data;
  // Well before the queue is full, so that a large save does not have to wait for the disk.
  if (batch.last || (released_ == 0 && bytes_ > settings_.max_queue / 2)) release();
}

Bytes Autosave::load(const EntryKey& key) {
  Lock lock(mutex_);
  if (const auto found = latest_.find(key); found != latest_.end()) return *found->second;
  const bool voided = epoch_ != acknowledged_.epoch;
  lock.unlock();
  std::optional<Bytes> data;
  if (!voided) data = file_.read([&](Database& database) { return read_entry(database, key); });
  if (data) return *std::move(data);
  throw Failure{
      fail(ErrorCode::bad_file, {file_.path().string(), ": there is no entry at ", key.x, ", ", key.y})};
}

void Autosave::sync() {
  Lock lock(mutex_);
  if (queue_.empty()) return;
  // An attempt that is under way may have begun before the disk had room, or without the last batches.
  const std::uint64_t ours = attempts_ + (writing_ ? 2 : 1);
  release();
  changed_.wait(lock, [&] { return attempts_ >= ours; });
  require(failure_);
}

Acknowledged Autosave::acknowledged() const {
  const Lock lock(mutex_);
  return acknowledged_;
}

bool Autosave::empty() const {
  const Lock lock(mutex_);
  return acknowledged_.batches == 0 && queue_.empty();
}

void Autosave::work() {
  Lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return wanted_ || closing_; });
    if (!std::exchange(wanted_, false)) return;
    failure_ = guarded([&] { commit(lock); });
    ++attempts_;
    changed_.notify_all();
  }
}

void Autosave::commit(Lock& lock) {
  if (released_ == 0) return;
  // Adding to a deque moves none of its elements.
  std::vector<const Batch*> batches(released_);
  for (std::size_t i = 0; i < released_; ++i) batches[i] = &queue_[i].batch;
  Acknowledged state;
  writing_ = true;
  lock.unlock();
  const Status written = guarded([&] {
    file_.write([&](Database& database) {
      for (const Batch* batch : batches) write_batch(database, *batch, settings_.journal);
      state = read_state(database);
    });
  });
  lock.lock();
  writing_ = false;
  require(written);
  acknowledged_ = state;
  released_ -= batches.size();
  for (const Batch* batch : batches) {
    for (const auto& [key, data] : batch->entries) {
      if (const auto found = latest_.find(key); found != latest_.end() && found->second == &data)
        latest_.erase(found);
    }
    bytes_ -= queue_.front().bytes;
    queue_.pop_front();
  }
}

}  // namespace dtc::sqlite
