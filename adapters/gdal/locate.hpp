#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dtc::gdal {

/// A file on disk or in an archive.
struct Source {
  std::string address;         ///< For GDAL.
  std::string label;           ///< For messages.
  std::string member;          ///< Its name in its zip, if it is in one.
  std::shared_ptr<void> view;  ///< Keeps an address in memory alive.
};

/// The absolute path. Refuses URLs and GDAL's virtual file systems, most of which reach the network.
std::string local_path(const std::filesystem::path& path);

/// The file itself, what is in it if it is zipped or gzipped, or what is in and below it if it is a folder.
/// Only names with one of the extensions count in a folder, and in a zip that has any. Never empty.
std::vector<Source> locate(const std::filesystem::path& path, std::span<const std::string_view> extensions);

/// Up to so many of its first bytes; none if it cannot be read.
std::string start_of(const std::string& address, std::size_t most);

}  // namespace dtc::gdal
