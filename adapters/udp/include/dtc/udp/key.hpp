#pragma once

#include <array>
#include <filesystem>

#include <dtc/result.hpp>

namespace dtc::udp {

/// The secret that the members of an exercise share.
using Key = std::array<unsigned char, 32>;

/// Reads 64 hexadecimal digits, such as `openssl rand -hex 32` writes. No error shows the file's content.
Result<Key> read_key(const std::filesystem::path& path);

}  // namespace dtc::udp
