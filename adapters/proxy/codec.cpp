#include "adapters/proxy/codec.hpp"

#include <algorithm>

namespace dtc::proxy {

void Encoder::put(const Status& status) {
  put(status ? ErrorCode{} : status.error().code);
  if (!status) put(status.error().message);
}

void Encoder::set_length(std::size_t start) {
  const std::size_t length = bytes_.size() - start - 1;
  if (length < 0x80) {
    bytes_[start] = static_cast<char>(length);
    return;
  }
  Encoder prefix;
  prefix.varint(length);
  bytes_.replace(start, 1, prefix.bytes_);
}

Decoder::Decoder(std::string_view bytes)
    : rest_(bytes), room_(std::max(128 * std::min<std::size_t>(bytes.size(), 1U << 20U), 8 * bytes.size())) {}

void Decoder::get(Status& status) {
  Error error;
  get(error.code);
  status = {};
  if (error.code == ErrorCode{}) return;
  get(error.message);
  status = std::move(error);
}

std::uint64_t Decoder::varint() {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
    const auto octet = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    value |= std::uint64_t{octet & 0x7fU} << shift;
    if (octet < 0x80) return value;
  }
  sound_ = false;
  rest_ = {};
  return 0;
}

std::string_view Decoder::take(std::uint64_t size) {
  sound_ = sound_ && size <= rest_.size();
  if (!sound_) return rest_ = {};
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

std::size_t Decoder::count(std::size_t element_size) {
  const std::uint64_t count = varint();
  sound_ = sound_ && count <= rest_.size() && count <= room_ / element_size;
  if (!sound_) {
    rest_ = {};
    return 0;
  }
  room_ -= count * element_size;
  return count;
}

}  // namespace dtc::proxy
