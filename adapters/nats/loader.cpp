#include "adapters/nats/loader.hpp"

namespace dtc::nats {

Loader::Loader(const Bucket& bucket, std::string head, std::size_t max_queue)
    : bucket_(bucket),
      head_(bucket, std::move(head)),
      queue_(max_queue),
      worker_([this] { return step(); }, std::chrono::milliseconds(20)) {}

void Loader::watch(std::set<std::string> patterns) {
  const std::scoped_lock lock(mutex_);
  if (wanted_ && *wanted_ == patterns) return;
  wanted_ = std::make_shared<const std::set<std::string>>(std::move(patterns));
  worker_.wake();
}

std::optional<Parcel> Loader::take() {
  std::optional<Parcel> parcel = queue_.pop();
  if (parcel) ++taken_;
  return parcel;
}

bool Loader::loading() const {
  const std::scoped_lock lock(mutex_);
  return caught_up_ != wanted_ || taken_ < queued_by_then_;
}

Result<bool> Loader::step() {
  std::unique_lock lock(mutex_);
  const Patterns wanted = wanted_;
  lock.unlock();
  if (!wanted) return false;
  std::erase_if(tiles_, [&](const auto& pair) { return !wanted->contains(pair.first); });

  // The head comes first, so that ground from before a reset never shows.
  Result<bool> worked = read(head_);
  if (!worked || !head_.caught_up()) return worked;
  bool caught_up = true;
  for (const std::string& pattern : *wanted) {
    Watch& watch = tiles_.try_emplace(pattern, bucket_, pattern).first->second;
    const Result<bool> arrived = read(watch);
    if (!arrived) return arrived.error();
    *worked |= *arrived;
    caught_up &= watch.caught_up();
  }
  lock.lock();
  if (caught_up && caught_up_ != wanted) {
    caught_up_ = wanted;
    queued_by_then_ = queued_;
  }
  return worked;
}

Result<bool> Loader::read(Watch& watch) {
  constexpr int turn = 64;
  int count = 0;
  for (; count < turn && !queue_.full(); ++count) {
    Result<std::optional<Parcel>> parcel = watch.next();
    if (!parcel) return parcel.error();
    if (!*parcel) break;
    queue_.push(std::move(**parcel));
    ++queued_;
  }
  return count > 0;
}

}  // namespace dtc::nats
