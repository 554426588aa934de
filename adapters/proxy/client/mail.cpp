#include "adapters/proxy/client/mail.hpp"

#include "services/distribution/distribution.hpp"

namespace dtc::proxy {

Mail::Mail(const Ground& ground, const Settings& settings)
    : checker_(world_of(ground, settings.terrain_name, settings.network.exercise), settings.network.writer,
               ground.soils().all().size(), unlimited),
      max_size_(settings.network.max_inbox) {}

Status Mail::receive(std::span<const std::byte> message) {
  Status status = checker_.receive(message);
  checker_.take();
  // One that is refused goes on too, since the core counts it, and lists its sender.
  const std::span<const std::byte> kept = message.first(std::min(message.size(), max_message_size + 1));
  const std::scoped_lock lock(mutex_);
  if (!messages_.empty() && size_ + kept.size() > max_size_) {
    return first_failure(
        {status, fail(ErrorCode::limit_exceeded, {"a message was refused, because the inbox is full: "
                                                  "call update more often, or raise network.max_inbox"})});
  }
  messages_.emplace_back(Received{{kept.begin(), kept.end()}});
  size_ += kept.size() + sizeof(Change);
  return status;
}

std::vector<Change> Mail::collect(const Receive& command, FirstError& errors) {
  constexpr std::size_t max_polls = 4096;  // A command that never runs dry must not hold up the frame.
  std::unique_lock lock(mutex_);
  std::vector<Change> all = std::exchange(messages_, {});
  std::size_t size = std::exchange(size_, 0);
  lock.unlock();
  for (std::size_t polls = 0; command && polls < max_polls && size < max_size_; ++polls) {
    Bytes message;
    if (!errors.note(command(message)) || message.empty()) break;
    message.resize(std::min(message.size(), max_message_size + 1));
    size += message.size();
    all.emplace_back(Received{std::move(message), true});
  }
  return all;
}

}  // namespace dtc::proxy
