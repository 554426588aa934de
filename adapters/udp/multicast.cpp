#include "adapters/udp/channel.hpp"
// After the header above, which prepares for Asio.
#include <boost/asio/ip/multicast.hpp>

#include "services/base/text.hpp"

namespace dtc::udp {
namespace {

namespace ip = boost::asio::ip;

/// It sends from a port of its own, by which it knows its own datagrams when they come back.
class MulticastChannel final : public Channel {
 public:
  MulticastChannel(const Endpoint& group, const ip::address_v4& via, int ttl, const std::optional<Key>& key)
      : Channel(key), group_(group), sender_(bound({via, 0})), own_(sender_.local_endpoint()) {
    sender_.set_option(ip::multicast::outbound_interface(via));
    sender_.set_option(ip::multicast::hops(ttl));
    sender_.set_option(ip::multicast::enable_loopback(true));
    listen(group, true);
#ifdef IP_MULTICAST_ALL
    // Or Linux would pass on the group from any interface on which another program has joined it.
    const int off = 0;
    if (setsockopt(listener().native_handle(), IPPROTO_IP, IP_MULTICAST_ALL, &off, sizeof off) != 0)
      throw boost::system::system_error(errno, boost::system::system_category(), "IP_MULTICAST_ALL");
#endif
    listener().set_option(ip::multicast::join_group(group.address().to_v4(), via));
  }

 private:
  void spread(Datagram datagram) override { transmit(sender_, datagram, group_); }
  bool admit(const Endpoint& from, Datagram /*datagram*/) override { return from != own_; }

  Endpoint group_;
  Socket sender_;
  Endpoint own_;
};

}  // namespace

Result<std::shared_ptr<Channel>> open_channel(const Multicast& settings, const std::optional<Key>& key) {
  if (const Status fits = check_range("ttl", settings.ttl, 0, 255); !fits) return fits.error();
  const Result<Endpoint> group = find_endpoint(settings.group);
  if (!group) return group.error();
  if (!group->address().is_v4() || !group->address().is_multicast() || group->port() == 0) {
    return fail(
        ErrorCode::invalid_argument,
        {"'", settings.group, "' is no IPv4 multicast group with a port, ", "such as ", Multicast{}.group});
  }
  boost::system::error_code error;
  const ip::address_v4 via = ip::make_address_v4(settings.interface_address, error);
  if (error || via.is_unspecified() || via.is_multicast()) {
    return fail(ErrorCode::invalid_argument, {"the interface '", settings.interface_address,
                                              "' must be given as one of this machine's IPv4 addresses"});
  }
  return {std::make_shared<MulticastChannel>(*group, via, settings.ttl, key)};
}

}  // namespace dtc::udp
