#include <mutex>
#include <utility>
// Boost 1.74's Asio uses <utility> without including it.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/multicast.hpp>
#include <boost/asio/ip/udp.hpp>

#include <dtc/dis/socket.hpp>

#include "services/base/numerals.hpp"
#include "services/base/text.hpp"

namespace dtc::dis {
namespace {

namespace ip = boost::asio::ip;
using Endpoint = ip::udp::endpoint;

constexpr int wanted_buffer = 8 << 20;        // bytes
constexpr std::size_t max_datagram = 65'536;  // bytes: more than UDP can carry, so none is cut short.
constexpr int max_skipped = 64;               // Empty datagrams and errors in one call.

Result<Endpoint> endpoint_of(const std::string& text) {
  const std::size_t colon = text.find(':');
  const bool has_host = colon != std::string::npos;
  boost::system::error_code error;
  const ip::address_v4 host = ip::make_address_v4(has_host ? text.substr(0, colon) : "127.0.0.1", error);
  std::uint16_t port = 0;
  const bool has_port = read_whole(text.substr(has_host ? colon + 1 : 0), port);
  if (!error && has_port) return Endpoint(host, port);
  return fail(ErrorCode::invalid_argument,
              {"'", text, "' is no address: give IPV4:PORT, or PORT for 127.0.0.1"});
}

std::string spelled(const Endpoint& endpoint) {
  return endpoint.address().to_string() + ":" + std::to_string(endpoint.port());
}

}  // namespace

class Socket::State {
 public:
  /// It may throw what Asio does.
  Status open(const SocketSettings& settings) {
    if (Status fits = check_range("ttl", settings.ttl, 0, 255); !fits) return fits;
    const Result<Endpoint> own = endpoint_of(settings.listen);
    if (!own) return own.status();
    for (const std::string& text : settings.send_to) {
      const Result<Endpoint> to = endpoint_of(text);
      if (!to) return to.status();
      if (to->port() == 0)
        return fail(ErrorCode::invalid_argument, {"cannot send to port 0, in '", text, "'"});
      destinations_.push_back(*to);
    }
    boost::system::error_code error;
    const ip::address_v4 via = ip::make_address_v4(settings.interface_address, error);
    if (error || via.is_unspecified() || via.is_multicast()) {
      return fail(ErrorCode::invalid_argument, {"the interface '", settings.interface_address,
                                                "' must be given as one of this machine's IPv4 addresses"});
    }
    const bool group = own->address().is_multicast();
    if (settings.broadcast && destinations_.empty() && own->address().is_unspecified())
      return fail(ErrorCode::invalid_argument, {"give the broadcast address, in listen or in send_to"});
    socket_.open(ip::udp::v4());
    socket_.non_blocking(true);
    socket_.set_option(ip::udp::socket::reuse_address(group || settings.broadcast));
    socket_.set_option(ip::udp::socket::broadcast(settings.broadcast));
    socket_.set_option(ip::udp::socket::receive_buffer_size(wanted_buffer), error);  // Less will do.
    socket_.set_option(ip::multicast::outbound_interface(via));
    socket_.set_option(ip::multicast::hops(settings.ttl));
    socket_.bind(*own);
    if (group) join(own->address().to_v4(), via);
    address_ = spelled(socket_.local_endpoint());
    if (destinations_.empty() && (group || settings.broadcast))
      destinations_.push_back(socket_.local_endpoint());
    return {};
  }

  void send(std::span<const std::byte> datagram, const Address& /*address*/) {
    const std::scoped_lock lock(mutex_);
    for (const Endpoint& to : destinations_) {
      boost::system::error_code error;
      socket_.send_to(boost::asio::buffer(datagram.data(), datagram.size()), to, 0, error);
      ++(error ? counts_.unsent : counts_.sent);
      if (error) counts_.last_fault = spelled(to) + ": " + error.message();
    }
  }

  void receive(std::vector<std::byte>& datagram) {
    const std::scoped_lock lock(mutex_);
    datagram.clear();
    for (int i = 0; i < max_skipped && datagram.empty(); ++i) {
      Endpoint from;
      boost::system::error_code error;
      const std::size_t size = socket_.receive_from(boost::asio::buffer(incoming_), from, 0, error);
      // Any other error is news of an earlier datagram, such as one that found nobody listening.
      if (error == boost::asio::error::would_block) break;
      if (!error) datagram.assign(incoming_.data(), incoming_.data() + size);
    }
    if (!datagram.empty()) ++counts_.received;
  }

  bool sends() const { return !destinations_.empty(); }
  const std::string& address() const { return address_; }
  SocketCounts counts() {
    const std::scoped_lock lock(mutex_);
    return counts_;
  }

 private:
  void join(const ip::address_v4& group, const ip::address_v4& via) {
#ifdef IP_MULTICAST_ALL
    // Or Linux would pass on the group from any interface on which another program has joined it.
    const int off = 0;
    if (setsockopt(socket_.native_handle(), IPPROTO_IP, IP_MULTICAST_ALL, &off, sizeof off) != 0)
      throw boost::system::system_error(errno, boost::system::system_category(), "IP_MULTICAST_ALL");
#endif
    socket_.set_option(ip::multicast::join_group(group, via));
  }

  std::mutex mutex_;
  boost::asio::io_context context_;
  ip::udp::socket socket_{context_};
  std::vector<Endpoint> destinations_;
  std::string address_;
  std::vector<std::byte> incoming_ = std::vector<std::byte>(max_datagram);
  SocketCounts counts_;
};

Result<Socket> Socket::open(const SocketSettings& settings) {
  try {
    auto state = std::make_shared<State>();
    if (const Status opened = state->open(settings); !opened) return opened.error();
    return Socket(std::move(state));
  } catch (const boost::system::system_error& error) {
    return fail(ErrorCode::invalid_argument,
                {"cannot listen for DIS on ", settings.listen, ": ", error.what()});
  }
}

Send Socket::send() const {
  return state_->sends() ? Send(std::bind_front(&State::send, state_)) : Send();
}

Receive Socket::receive() const {
  return Receive(std::bind_front(&State::receive, state_));
}

std::string Socket::address() const {
  return state_->address();
}

SocketCounts Socket::counts() const {
  return state_->counts();
}

}  // namespace dtc::dis
