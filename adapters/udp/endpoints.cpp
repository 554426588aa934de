#include "adapters/udp/endpoints.hpp"

#include "services/base/numerals.hpp"
#include "services/base/text.hpp"

namespace dtc::udp {
namespace {

namespace ip = boost::asio::ip;

Result<Endpoint> look_up(const std::string& host, std::uint16_t port) {
  boost::asio::io_context context;
  boost::system::error_code error;
  // No flags: the default, address_configured, hides localhost on a machine with no network.
  const auto found = ip::udp::resolver(context).resolve(host, "0", ip::udp::resolver::flags(), error);
  if (error || found.empty())
    return fail(ErrorCode::invalid_argument, {"cannot find the host '", host, "': ", error.message()});
  for (const auto& entry : found) {
    if (entry.endpoint().address().is_v4()) return Endpoint(entry.endpoint().address(), port);
  }
  return Endpoint(found.begin()->endpoint().address(), port);
}

}  // namespace

Result<Endpoint> find_endpoint(const std::string& text) {
  const std::size_t colon = text.rfind(':');
  const bool has_host = colon != std::string::npos;
  std::string host = has_host ? text.substr(0, colon) : "127.0.0.1";
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  std::uint16_t port = 0;
  const bool has_port = read_whole(text.substr(has_host ? colon + 1 : 0), port);
  boost::system::error_code not_numeric;
  const ip::address address = ip::make_address(host, not_numeric);
  const bool is_name = not_numeric && !bracketed && host.find_first_of(":/ ") == std::string::npos &&
                       host.find_first_not_of("0123456789.") != std::string::npos;
  if (!has_port || (!is_name && (not_numeric || address.is_v6() != bracketed))) {
    return fail(ErrorCode::invalid_argument,
                {"'", text, "' is no address: give HOST:PORT, [IPV6]:PORT or PORT, with a port up to 65535"});
  }
  return is_name ? look_up(host, port) : Endpoint(address, port);
}

std::string spelled(const Endpoint& endpoint) {
  const std::string host = endpoint.address().to_string();
  return (endpoint.address().is_v6() ? "[" + host + "]" : host) + ":" + std::to_string(endpoint.port());
}

}  // namespace dtc::udp
