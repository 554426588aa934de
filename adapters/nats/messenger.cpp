#include "adapters/nats/messenger.hpp"

namespace dtc::nats {

Messenger::Messenger(natsConnection* connection, std::size_t max_queue)
    : connection_(connection),
      shared_(std::make_shared<Shared>(max_queue)),
      outbox_(max_queue),
      worker_([this] { return step(); }, std::chrono::milliseconds(50)) {}

void Messenger::listen(std::set<std::string> subjects) {
  const std::scoped_lock lock(mutex_);
  wanted_ = std::make_shared<const std::set<std::string>>(std::move(subjects));
  ++asked_;
  worker_.wake();
}

void Messenger::send(std::string subject, std::span<const std::byte> message) {
  if (!outbox_.push({{message.begin(), message.end()}, std::move(subject)})) ++shared_->dropped;
  ++asked_;
  worker_.wake();
}

void Messenger::receive(Bytes& message) {
  std::optional<Parcel> parcel = shared_->inbox.pop();
  message = parcel ? std::move(parcel->data) : Bytes{};
}

Result<bool> Messenger::step() {
  const std::uint64_t asked = asked_;
  connected_ = natsConnection_Status(connection_) == NATS_CONN_STATUS_CONNECTED;
  std::unique_lock lock(mutex_);
  const auto wanted = wanted_;
  lock.unlock();
  if (wanted != subscribed_) {
    if (Status status = subscribe(*wanted); !status) return status.error();
    subscribed_ = wanted;
  }

  const std::optional<Parcel> parcel = outbox_.pop();
  if (!parcel) {
    done_ = asked;
    return false;
  }
  // Without a server, the client would keep messages until they were stale.
  if (!connected_ || natsConnection_Publish(connection_, parcel->subject.c_str(), parcel->data.data(),
                                            static_cast<int>(parcel->data.size())) != NATS_OK) {
    ++shared_->dropped;
  }
  return true;
}

Status Messenger::subscribe(const std::set<std::string>& subjects) {
  for (const std::string& subject : subjects) {
    if (subscriptions_.contains(subject)) continue;
    Result<Subscription> subscription = subscription_to(subject);
    if (!subscription) return subscription.error();
    subscriptions_.emplace(subject, *std::move(subscription));
  }
  std::erase_if(subscriptions_, [&](const auto& pair) { return !subjects.contains(pair.first); });
  return {};
}

Result<Subscription> Messenger::subscription_to(const std::string& subject) {
  using Share = std::shared_ptr<Shared>;
  const auto deliver = [](natsConnection*, natsSubscription*, natsMsg* arrived, void* closure) {
    const Message message(arrived);
    Shared& shared = **static_cast<Share*>(closure);
    const std::span data = data_of(arrived);
    // An empty one would end the core's receiving for the frame.
    if (data.empty()) return;
    try {
      if (!shared.inbox.push({{data.begin(), data.end()}, {}})) ++shared.dropped;
    } catch (const std::bad_alloc&) {
      ++shared.dropped;
    }
  };
  auto share = std::make_unique<Share>(shared_);
  Subscription subscription;
  natsStatus status =
      natsConnection_Subscribe(Into(subscription), connection_, subject.c_str(), deliver, share.get());
  if (status == NATS_OK) {
    status = natsSubscription_SetOnCompleteCB(
        subscription.get(), [](void* closure) { delete static_cast<Share*>(closure); }, share.release());
  }
  if (status != NATS_OK) return failure("subscribe to " + subject, status);
  return subscription;
}

}  // namespace dtc::nats
