#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include "adapters/udp/channel.hpp"
#include "services/base/text.hpp"

namespace dtc::udp {
namespace {

using Time = std::chrono::steady_clock;
using Endpoints = std::set<Endpoint>;

class UnicastChannel final : public Channel {
 public:
  UnicastChannel(Unicast settings, const std::optional<Key>& key, const Endpoint& own, Endpoints peers)
      : Channel(key), settings_(std::move(settings)), peers_(std::move(peers)) {
    listen(own);
    // All members of an exercise may be given one list.
    peers_.erase(listener().local_endpoint());
  }

 private:
  void spread(Datagram datagram) override {
    for (const Endpoint& peer : peers_) transmit(listener(), datagram, peer);
    pass_to_clients(datagram, {});
  }

  bool admit(const Endpoint& from, Datagram datagram) override {
    if (peers_.contains(from)) return true;
    if (!settings_.serve || (!heard_.contains(from) && clients() >= settings_.max_clients)) {
      count_stranger();
      return false;
    }
    heard_[from] = Time::now();
    if (settings_.relay) pass_to_clients(datagram, from);
    return true;
  }

  std::size_t clients() override {
    forget_the_silent();
    return heard_.size();
  }

  void forget_the_silent() {
    const auto oldest = Time::now() - std::chrono::duration<double>(settings_.client_expiry);
    std::erase_if(heard_, [&](const auto& client) { return client.second < oldest; });
  }

  void pass_to_clients(Datagram datagram, const Endpoint& but) {
    forget_the_silent();
    for (const auto& [client, time] : heard_) {
      if (client != but) transmit(listener(), datagram, client);
    }
  }

  Unicast settings_;
  Endpoints peers_;
  std::map<Endpoint, Time::time_point> heard_;  ///< The clients.
};

Status check(const Unicast& settings) {
  if (settings.peers.empty() && !settings.serve)
    return fail(ErrorCode::invalid_argument, {"a unicast link needs peers, or must serve"});
  // Relays that knew each other would pass a datagram round for ever.
  if (settings.relay && !settings.peers.empty())
    return fail(ErrorCode::invalid_argument, {"a relay must serve, and have no list of peers"});
  return first_failure(
      {check_range("the number of peers", static_cast<double>(settings.peers.size()), 0, max_peers),
       check_range("max_clients", static_cast<double>(settings.max_clients), 1, max_peers),
       check_range("client_expiry", settings.client_expiry, 0.001, 86'400)});
}

Result<Endpoints> find_peers(const std::vector<std::string>& names) {
  Endpoints peers;
  for (const std::string& name : names) {
    const Result<Endpoint> peer = find_endpoint(name);
    if (!peer) return peer.error();
    if (peer->port() == 0 || peer->address().is_multicast() || peer->address().is_unspecified())
      return fail(ErrorCode::invalid_argument, {"the peer '", name, "' must be one machine and one port"});
    peers.insert(*peer);
  }
  return peers;
}

bool is_local(const Endpoint& endpoint) {
  return endpoint.address().is_loopback();
}

std::string default_address(const Endpoints& peers) {
  const bool six = !peers.empty() && peers.begin()->address().is_v6();
  if (std::ranges::all_of(peers, is_local)) return six ? "[::1]:0" : "127.0.0.1:0";
  return six ? "[::]:0" : "0.0.0.0:0";
}

}  // namespace

Result<std::shared_ptr<Channel>> open_channel(const Unicast& settings, const std::optional<Key>& key) {
  if (const Status sensible = check(settings); !sensible) return sensible.error();
  Result<Endpoints> peers = find_peers(settings.peers);
  if (!peers) return peers.error();
  const Result<Endpoint> own =
      find_endpoint(settings.listen.empty() ? default_address(*peers) : settings.listen);
  if (!own) return own.error();
  if (own->address().is_multicast())
    return fail(ErrorCode::invalid_argument,
                {spelled(*own), " is a multicast group, and no address to listen on"});
  if (settings.serve && !key && !is_local(*own)) {
    return fail(ErrorCode::invalid_argument, {"a server on ", spelled(*own), " needs a key: without one, ",
                                              "any datagram could make it send to any address"});
  }
  for (const Endpoint& peer : *peers) {
    if (peer.protocol() == own->protocol() && (is_local(peer) || !is_local(*own))) continue;
    return fail(ErrorCode::invalid_argument, {"the peer ", spelled(peer), " cannot be reached from ",
                                              spelled(*own), "; listen on an address in its network"});
  }
  return {std::make_shared<UnicastChannel>(settings, key, *own, *std::move(peers))};
}

}  // namespace dtc::udp
