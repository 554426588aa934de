#include "adapters/nats/watch.hpp"

namespace dtc::nats {
namespace {

constexpr std::chrono::nanoseconds heartbeat = std::chrono::seconds(1);

const char* header(natsMsg* message, const char* name) {
  const char* value = nullptr;
  return natsMsgHeader_Get(message, name, &value) == NATS_OK ? value : nullptr;
}

}  // namespace

Result<std::optional<Parcel>> Watch::next() {
  if (!subscription_) {
    if (Status status = start(); !status) return status.error();
  }
  for (bool whole = true; whole;) {
    Message message;
    const natsStatus status = natsSubscription_NextMsg(Into(message), subscription_.get(), 0);
    if (status == NATS_TIMEOUT && Time::now() - heard_ < 3 * heartbeat) return std::optional<Parcel>();
    if (status != NATS_OK) break;
    heard_ = Time::now();
    const std::span data = data_of(message.get());
    const bool signal = data.empty() && header(message.get(), "Status") != nullptr;
    whole = signal ? note_signal(message.get()) : note_value(message.get());
    // A deleted key has no data.
    if (whole && !data.empty()) {
      const std::string subject = natsMsg_GetSubject(message.get());
      return std::optional(Parcel{{data.begin(), data.end()}, subject.substr(bucket_.subject("").size())});
    }
  }
  subscription_.reset();
  return std::optional<Parcel>();
}

Status Watch::start() {
  const Result<Value> last = bucket_.get(pattern_);
  if (!last) return last.error();
  // The bucket has been made anew, or has lost its last writes.
  if (last->revision < revision_) revision_ = 0;

  Handle<natsInbox, natsInbox_Destroy> inbox;
  Subscription subscription;
  natsStatus status = natsInbox_Create(Into(inbox));
  if (status == NATS_OK)
    status = natsConnection_SubscribeSync(Into(subscription), bucket_.connection(), inbox.get());
  if (status != NATS_OK) return failure("subscribe to the bucket " + bucket_.name(), status);

  // The server drops such a consumer a few seconds after its subscription.
  const std::string filter = bucket_.subject(pattern_);
  jsConsumerConfig config;
  jsConsumerConfig_Init(&config);
  config.DeliverSubject = inbox.get();
  config.FilterSubject = filter.c_str();
  config.DeliverPolicy = js_DeliverByStartSequence;
  config.OptStartSeq = revision_ + 1;
  config.AckPolicy = js_AckNone;
  config.FlowControl = true;
  config.Heartbeat = heartbeat.count();
  config.Replicas = 1;
  config.MemoryStorage = true;
  status = js_AddConsumer(nullptr, bucket_.context(), bucket_.stream().c_str(), &config, nullptr, nullptr);
  if (status != NATS_OK) return failure("watch " + pattern_ + " in the bucket " + bucket_.name(), status);

  subscription_ = std::move(subscription);
  delivered_ = 0;
  goal_ = last->revision;
  heard_ = Time::now();
  return {};
}

bool Watch::note_value(natsMsg* message) {
  Handle<jsMsgMetaData, jsMsgMetaData_Destroy> about;
  if (natsMsg_GetMetaData(Into(about), message) != NATS_OK) return false;
  if (about->Sequence.Consumer != ++delivered_) return false;
  revision_ = about->Sequence.Stream;
  return true;
}

bool Watch::note_signal(natsMsg* message) const {
  // The server sends no more until it hears that we have read this far.
  for (const char* reply : {natsMsg_GetReply(message), header(message, "Nats-Consumer-Stalled")}) {
    if (reply != nullptr && *reply != 0) natsConnection_Publish(bucket_.connection(), reply, nullptr, 0);
  }
  const char* const sent = header(message, "Nats-Last-Consumer");
  return sent == nullptr || sent == std::to_string(delivered_);
}

}  // namespace dtc::nats
