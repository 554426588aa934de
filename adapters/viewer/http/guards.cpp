#include "adapters/viewer/http/guards.hpp"

#include <cstdint>
#include <memory>

#include "services/base/numerals.hpp"
#include "services/base/plain_text.hpp"

namespace dtc::viewer {
namespace {

constexpr std::size_t max_reason_size = 123;

/// The bytes of the text's first character, or 0 if it is ill-formed (RFC 3629, 4).
std::size_t character_size(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  if (byte(0) < 0x80) return 1;
  const std::size_t size = byte(0) < 0xE0 ? 2 : byte(0) < 0xF0 ? 3 : 4;
  if (byte(0) < 0xC2 || byte(0) > 0xF4 || text.size() < size) return 0;
  // The second byte rules out overlong forms, surrogates and what lies past U+10FFFF.
  const int low = byte(0) == 0xE0 ? 0xA0 : byte(0) == 0xF0 ? 0x90 : 0x80;
  const int high = byte(0) == 0xED ? 0x9F : byte(0) == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < low || byte(1) > high) return 0;
  for (std::size_t i = 2; i < size; ++i) {
    if (byte(i) < 0x80 || byte(i) > 0xBF) return 0;
  }
  return size;
}

}  // namespace

bool is_loopback_host(std::string_view host) {
  if (const std::size_t colon = host.rfind(':'); colon != std::string_view::npos && !host.ends_with(']')) {
    if (std::uint16_t port = 0; !read_whole(host.substr(colon + 1), port)) return false;
    host = host.substr(0, colon);
  }
  return host == "127.0.0.1" || host == "[::1]" || lower_case(host) == "localhost";
}

bool is_own_origin(std::string_view origin, std::string_view host) {
  return lower_case(origin) == "http://" + lower_case(host);
}

std::string as_close_reason(std::string_view text) {
  std::string reason;
  while (!text.empty()) {
    const std::size_t size = character_size(text);
    const std::string_view character = size > 0 ? text.substr(0, size) : "?";
    if (reason.size() + character.size() > max_reason_size) break;
    reason += character;
    text.remove_prefix(character.size());
  }
  return reason;
}

}  // namespace dtc::viewer
