#pragma once

#include <optional>
#include <string>
#include <utility>
// Boost 1.74's Asio uses <utility> without including it.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>

#include <dtc/result.hpp>

namespace dtc::udp {

using Endpoint = boost::asio::ip::udp::endpoint;

/// Reads an address as `Unicast` describes it. Of a name's addresses, it prefers those of IPv4.
Result<Endpoint> find_endpoint(const std::string& text);
std::string spelled(const Endpoint& endpoint);

}  // namespace dtc::udp
