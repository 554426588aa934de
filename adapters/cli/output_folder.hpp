#pragma once

#include <filesystem>
#include <string_view>

#include <dtc/result.hpp>

namespace dtc::cli {

/// Gathers a run's files in a hidden folder, so that a run which fails leaves earlier results whole.
class OutputFolder {
 public:
  OutputFolder() = default;
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  /// Makes the folder, if need be.
  Status open(const std::filesystem::path& folder, std::string_view option = "--out");
  /// Where to write a file for now.
  std::filesystem::path operator/(std::string_view name) const { return staging_ / name; }
  /// Moves the files into the folder.
  Status publish();

 private:
  std::filesystem::path staging_;
};

}  // namespace dtc::cli
