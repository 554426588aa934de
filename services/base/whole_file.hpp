#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include <dtc/result.hpp>

namespace dtc {

/// The bytes of a file or a pipe. An error gives the cause alone: the caller adds the file's name.
Result<std::string> read_whole_file(const std::filesystem::path& path, std::size_t max_size);

}  // namespace dtc
