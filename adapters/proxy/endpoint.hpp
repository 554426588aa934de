#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <dtc/result.hpp>

namespace dtc::proxy {

struct Endpoint {
  std::string host;  ///< An IPv6 address keeps its brackets.
  std::uint16_t port = 0;

  bool is_loopback() const;
  std::string text() const { return host + ":" + std::to_string(port); }
};

Result<Endpoint> parse_endpoint(std::string_view text);

/// A token is 16 to 1,024 characters of ASCII without spaces, as HTTP's headers can carry it.
Status validate_token(std::string_view token);

}  // namespace dtc::proxy
