#include <sodium.h>

#include <string>

#include "adapters/udp/tag.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/text.hpp"
#include "services/base/whole_file.hpp"

namespace dtc::udp {
namespace {

constexpr std::size_t max_key_file_size = 1024;  // bytes

/// Keyed BLAKE2b, which needs no nonce, and so no state that a restart would lose.
std::array<unsigned char, tag_size> tag_of(const Key& key, std::span<const std::byte> message) {
  std::array<unsigned char, tag_size> tag{};
  crypto_generichash(tag.data(), tag.size(), reinterpret_cast<const unsigned char*>(message.data()),
                     message.size(), key.data(), key.size());
  return tag;
}

}  // namespace

Status start_sodium() {
  return sodium_init() < 0 ? fail(ErrorCode::internal, {"libsodium could not start"}) : Status{};
}

void append_tag(const Key& key, std::vector<std::byte>& message) {
  for (const unsigned char byte : tag_of(key, message)) message.push_back(std::byte{byte});
}

bool is_authentic(const Key& key, std::span<const std::byte> datagram) {
  if (datagram.size() < tag_size) return false;
  const auto expected = tag_of(key, datagram.first(datagram.size() - tag_size));
  return sodium_memcmp(expected.data(), datagram.last(tag_size).data(), tag_size) == 0;
}

Result<Key> read_key(const std::filesystem::path& path) {
  Result<std::string> bytes = read_whole_file(path, max_key_file_size);
  if (!bytes) {
    return fail(bytes.error().code,
                {"cannot read the key file ", path.string(), ": ", bytes.error().message});
  }
  Result<std::string> text = plain_text(*bytes);
  Key key{};
  std::size_t size = 0;
  const bool whole = text && sodium_hex2bin(key.data(), key.size(), text->data(), text->size(), " \t\n",
                                            &size, nullptr) == 0;
  sodium_memzero(bytes->data(), bytes->size());
  if (text) sodium_memzero(text->data(), text->size());
  if (whole && size == key.size()) return key;
  return fail(ErrorCode::bad_file, {path.string(), " is no key: it must hold 64 hexadecimal digits, ",
                                    "such as `openssl rand -hex 32` writes"});
}

}  // namespace dtc::udp
