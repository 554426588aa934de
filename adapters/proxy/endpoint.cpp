#include "adapters/proxy/endpoint.hpp"

#include <algorithm>

#include "services/base/numerals.hpp"
#include "services/base/text.hpp"

namespace dtc::proxy {
namespace {

constexpr std::string_view name_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";

bool made_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

}  // namespace

bool Endpoint::is_loopback() const {
  if (host == "localhost" || host == "[::1]") return true;
  // Anything but four plain numbers could be a name, which may stand for any machine.
  std::string_view rest = host;
  for (int part = 0; part < 4; ++part) {
    const std::size_t dot = rest.find('.');
    std::uint8_t number = 0;
    if ((dot == std::string_view::npos) != (part == 3) || !read_whole(rest.substr(0, dot), number) ||
        rest.substr(0, dot) != std::to_string(number))
      return false;
    rest.remove_prefix(dot + 1);
  }
  return host.starts_with("127.");
}

Result<Endpoint> parse_endpoint(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const std::string_view host = text.substr(0, colon);
  const bool is_ipv6 = host.starts_with('[') && host.ends_with(']') &&
                       made_of(host.substr(1, host.size() - 2), "0123456789abcdefABCDEF:.");
  Endpoint endpoint{std::string(host)};
  if (colon != std::string_view::npos && (is_ipv6 || made_of(host, name_characters)) &&
      read_whole(text.substr(colon + 1), endpoint.port))
    return endpoint;
  return fail(ErrorCode::invalid_argument,
              {"'", text.substr(0, 300), "' is no address: give a host and a port, such as 127.0.0.1:7350"});
}

Status validate_token(std::string_view token) {
  if (token.size() >= 16 && token.size() <= 1024 &&
      std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; }))
    return {};
  return fail(ErrorCode::invalid_argument, {"a token must be 16 to 1024 characters of ASCII without spaces, "
                                            "such as `openssl rand -hex 32` writes"});
}

}  // namespace dtc::proxy
