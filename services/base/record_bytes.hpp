#pragma once

// Between protobuf's messages and the values of records.

#include <cstddef>
#include <span>
#include <vector>

#include <dtc/result.hpp>

namespace dtc {

std::vector<std::byte> bytes_of(const auto& message) {
  std::vector<std::byte> bytes(message.ByteSizeLong());
  message.SerializeToArray(bytes.data(), static_cast<int>(bytes.size()));
  return bytes;
}

bool parse(std::span<const std::byte> value, auto& message) {
  return message.ParseFromArray(value.data(), static_cast<int>(value.size()));
}

inline Error damaged_record() {
  return {ErrorCode::bad_message, "it is damaged"};
}

}  // namespace dtc
