#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <dtc/result.hpp>

namespace dtc::scenario {

inline constexpr std::size_t max_text_file_size = std::size_t{4} << 20U;  ///< bytes

/// A file of UTF-8 or UTF-16, with any line ends, as UTF-8 with line feeds and no byte-order mark.
/// Errors say what it should hold, and in what format.
Result<std::string> read_text_file(const std::filesystem::path& path, std::string_view content = "a scenario",
                                   std::string_view format = "TOML",
                                   std::size_t max_size = max_text_file_size);

/// Puts a file's name before a message, and makes one that starts "line 3: " start "file:3: ".
std::string in_file(const std::string& file, std::string_view message);

}  // namespace dtc::scenario
