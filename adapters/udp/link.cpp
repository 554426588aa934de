#include "adapters/udp/channel.hpp"
#include "adapters/udp/tag.hpp"
#include "services/base/text.hpp"

namespace dtc::udp {
namespace {

Result<std::shared_ptr<Channel>> try_to_open(const auto& settings, const std::optional<Key>& key) {
  if (const Status started = start_sodium(); !started) return started.error();
  try {
    return open_channel(settings, key);
  } catch (const boost::system::system_error& error) {
    return fail(ErrorCode::invalid_argument, {"UDP: ", error.what()});
  } catch (const std::exception& error) {
    return fail(ErrorCode::internal, {"UDP: ", error.what()});
  }
}

}  // namespace

Result<Link> Link::open(const Unicast& settings, const std::optional<Key>& key) {
  const auto channel = try_to_open(settings, key);
  return channel ? Result(Link(*channel)) : channel.error();
}

Result<Link> Link::open(const Multicast& settings, const std::optional<Key>& key) {
  const auto channel = try_to_open(settings, key);
  return channel ? Result(Link(*channel)) : channel.error();
}

Status Link::attach(Core& core) const {
  return first_failure({core.set_command(send()), core.set_command(receive())});
}

Send Link::send() const {
  return Send([channel = channel_](std::span<const std::byte> message, const Address&) {
    return channel->send(message);
  });
}

Receive Link::receive() const {
  return Receive(std::bind_front(&Channel::receive, channel_));
}

std::string Link::address() const {
  return channel_->address();
}

Counts Link::counts() const {
  return channel_->counts();
}

}  // namespace dtc::udp
