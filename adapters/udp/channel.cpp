#include "adapters/udp/channel.hpp"

#include "adapters/udp/tag.hpp"
#include "services/base/text.hpp"

namespace dtc::udp {
namespace {

constexpr int wanted_buffer = 8 << 20;          // bytes
constexpr int least_buffer = 64 << 10;          // bytes
constexpr std::size_t max_datagram = 65'536;    // bytes: more than UDP can carry, so none is cut short.
constexpr std::size_t max_drops_a_poll = 1024;  // So that a flood cannot hold up a frame.

/// Linux lowers a size that is too large, and other systems refuse it.
template <class Option>
void enlarge(boost::asio::ip::udp::socket& socket) {
  for (int size = wanted_buffer; size >= least_buffer; size /= 2) {
    boost::system::error_code refused;
    socket.set_option(Option(size), refused);
    if (!refused) return;
  }
}

}  // namespace

Channel::Channel(const std::optional<Key>& key) : key_(key), incoming_(max_datagram) {}

Channel::Socket Channel::bound(const Endpoint& at, bool shared) {
  Socket socket(context_, at.protocol());
  socket.non_blocking(true);
  socket.set_option(Socket::reuse_address(shared));
  enlarge<Socket::receive_buffer_size>(socket);
  enlarge<Socket::send_buffer_size>(socket);
  boost::system::error_code error;
  socket.bind(at, error);
  if (error) throw boost::system::system_error(error, "cannot use the address " + spelled(at));
  return socket;
}

void Channel::listen(const Endpoint& at, bool shared) {
  listener_ = bound(at, shared);
  address_ = spelled(listener_.local_endpoint());
  Socket::receive_buffer_size granted;
  listener_.get_option(granted);
  counts_.receive_buffer = static_cast<std::size_t>(granted.value());
}

void Channel::transmit(Socket& socket, Datagram datagram, const Endpoint& to) {
  boost::system::error_code error;
  socket.send_to(boost::asio::buffer(datagram.data(), datagram.size()), to, 0, error);
  ++(error ? counts_.unsent : counts_.sent);
  if (error) counts_.last_fault = spelled(to) + ": " + error.message();
}

Status Channel::send(std::span<const std::byte> message) {
  Status fits = check_range("a message's size", static_cast<double>(message.size()), 1, max_message_size);
  if (!fits) return fits;
  const std::scoped_lock lock(mutex_);
  outgoing_.assign(message.begin(), message.end());
  if (key_) append_tag(*key_, outgoing_);
  spread(outgoing_);
  return {};
}

std::size_t Channel::overhead() const {
  return key_ ? tag_size : 0;
}

bool Channel::is_sound(Datagram datagram) {
  const bool possible = !datagram.empty() && datagram.size() <= max_message_size + overhead();
  if (possible && key_ && !is_authentic(*key_, datagram)) {
    ++counts_.wrong_key;
    return false;
  }
  if (possible && datagram.size() > overhead()) return true;
  ++counts_.bad_size;
  return false;
}

void Channel::receive(std::vector<std::byte>& message) {
  const std::scoped_lock lock(mutex_);
  message.clear();
  for (; dropped_in_poll_ < max_drops_a_poll; ++dropped_in_poll_) {
    Endpoint from;
    boost::system::error_code error;
    const Datagram datagram(incoming_.data(),
                            listener_.receive_from(boost::asio::buffer(incoming_), from, 0, error));
    if (error == boost::asio::error::would_block) break;
    // Any other error is news of an earlier datagram, such as one that found no peer listening.
    if (error || !is_sound(datagram) || !admit(from, datagram)) continue;
    const Datagram content = datagram.first(datagram.size() - overhead());
    message.assign(content.begin(), content.end());
    ++counts_.received;
    return;
  }
  dropped_in_poll_ = 0;
}

Counts Channel::counts() {
  const std::scoped_lock lock(mutex_);
  counts_.clients = clients();
  return counts_;
}

}  // namespace dtc::udp
